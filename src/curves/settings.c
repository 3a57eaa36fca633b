/* The names of a curve's settings. */
#include <dotxsi/fcurve.h>

#include <string.h>

/* A list of these ends with a NULL name. */
typedef struct curve_setting {
    const char *name;
    int number;
} curve_setting;

static const curve_setting curve_type_settings[] = {
    {"default", DOTXSI_FCURVE_DEFAULT}, {"boolean", DOTXSI_FCURVE_BOOLEAN},
    {"integer", DOTXSI_FCURVE_INTEGER}, {"standard", DOTXSI_FCURVE_STANDARD},
    {"raw", DOTXSI_FCURVE_RAW},         {NULL, 0}};

static const curve_setting interpolation_settings[] = {{"default", DOTXSI_INTERPOLATION_DEFAULT},
                                                       {"constant", DOTXSI_INTERPOLATION_CONSTANT},
                                                       {"linear", DOTXSI_INTERPOLATION_LINEAR},
                                                       {"cubic", DOTXSI_INTERPOLATION_CUBIC},
                                                       {NULL, 0}};

static const curve_setting extrapolation_settings[] = {
    {"default", DOTXSI_EXTRAPOLATION_DEFAULT},
    {"constant", DOTXSI_EXTRAPOLATION_CONSTANT},
    {"linear", DOTXSI_EXTRAPOLATION_LINEAR},
    {"periodic", DOTXSI_EXTRAPOLATION_PERIODIC},
    {"periodic-relative", DOTXSI_EXTRAPOLATION_PERIODIC_RELATIVE},
    {NULL, 0}};

static const char *name_of_setting(const curve_setting *setting, int number)
{
    while (setting->name && setting->number != number)
        setting++;
    return setting->name;
}

static const curve_setting *setting_named(const curve_setting *setting, const char *name)
{
    for (; setting->name; setting++)
        if (strcmp(setting->name, name) == 0)
            return setting;
    return NULL;
}

const char *dotxsi_fcurve_type_name(dotxsi_fcurve_type type)
{
    return name_of_setting(curve_type_settings, (int)type);
}

const char *dotxsi_interpolation_name(dotxsi_interpolation interpolation)
{
    return name_of_setting(interpolation_settings, (int)interpolation);
}

const char *dotxsi_extrapolation_name(dotxsi_extrapolation extrapolation)
{
    return name_of_setting(extrapolation_settings, (int)extrapolation);
}

bool dotxsi_fcurve_type_from_name(const char *name, dotxsi_fcurve_type *type)
{
    const curve_setting *setting = setting_named(curve_type_settings, name);

    if (setting)
        *type = (dotxsi_fcurve_type)setting->number;
    return setting != NULL;
}

bool dotxsi_interpolation_from_name(const char *name, dotxsi_interpolation *interpolation)
{
    const curve_setting *setting = setting_named(interpolation_settings, name);

    if (setting)
        *interpolation = (dotxsi_interpolation)setting->number;
    return setting != NULL;
}

bool dotxsi_extrapolation_from_name(const char *name, dotxsi_extrapolation *extrapolation)
{
    const curve_setting *setting = setting_named(extrapolation_settings, name);

    if (setting)
        *extrapolation = (dotxsi_extrapolation)setting->number;
    return setting != NULL;
}
