/* The rules that making and editing a curve share. */
#include "curves/editable.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/real_text.h"

bool dotxsi_break_rule(dotxsi_key_check check, dotxsi_fcurve_rule rule, const char *format, ...)
{
    dotxsi_fcurve_error *error = check.error;
    size_t length = 0;
    va_list arguments;

    if (!error)
        return false;
    error->rule = rule;
    error->key = check.key;
    if (check.key != DOTXSI_NO_KEY)
        length = (size_t)snprintf(error->message, sizeof error->message, "key %zu: ", check.key);
    va_start(arguments, format);
    (void)vsnprintf(error->message + length, sizeof error->message - length, format, arguments);
    va_end(arguments);
    return false;
}

bool dotxsi_check_setting(dotxsi_key_check check, bool known, const char *what, int number)
{
    return known || dotxsi_break_rule(check, DOTXSI_FCURVE_UNKNOWN_SETTING,
                                      "%d is not a supported %s", number, what);
}

bool dotxsi_check_finite(dotxsi_key_check check, const char *what, double number)
{
    return isfinite(number) ||
           dotxsi_break_rule(check, DOTXSI_FCURVE_NOT_FINITE, "the %s is %s, but must be finite",
                             what, dotxsi_real(number).text);
}

bool dotxsi_check_key_value(dotxsi_key_check check, dotxsi_fcurve_type type, double *value)
{
    if (!dotxsi_check_finite(check, "value", *value))
        return false;
    if (type == DOTXSI_FCURVE_BOOLEAN && *value != 0 && *value != 1)
        return dotxsi_break_rule(check, DOTXSI_FCURVE_BOOLEAN_VALUE,
                                 "the value is %s, but a boolean curve takes only 0 or 1",
                                 dotxsi_real(*value).text);
    if (type != DOTXSI_FCURVE_INTEGER)
        return true;
    if (floor(*value) < INT32_MIN || floor(*value) > INT32_MAX)
        return dotxsi_break_rule(check, DOTXSI_FCURVE_INTEGER_RANGE,
                                 "the value is %s, but an integer curve takes only 32-bit values",
                                 dotxsi_real(*value).text);
    *value = floor(*value);
    return true;
}

bool dotxsi_check_handle(dotxsi_key_check check, dotxsi_handle handle, bool left)
{
    const char *time = left ? "left tangent time" : "right tangent time";

    if (!dotxsi_check_finite(check, time, handle.frames) ||
        !dotxsi_check_finite(check, left ? "left tangent value" : "right tangent value",
                             handle.value))
        return false;
    return (left ? handle.frames <= 0 : handle.frames >= 0) ||
           dotxsi_break_rule(check, DOTXSI_FCURVE_HANDLE_SIGN,
                             "the %s is %s, but must be %s or zero", time,
                             dotxsi_real(handle.frames).text, left ? "negative" : "positive");
}
