#include "write/spelling.h"

#include <string.h>

/* Until this version, some readers know no escapes, and would see a doubled backslash as two. */
enum {
    FIRST_VERSION_ALWAYS_ESCAPED = DOTXSI_VERSION_5_0
};

void dotxsi_spell_header(dotxsi_text *text, const dotxsi_format_version *version, int float_bits)
{
    dotxsi_text_format(text, "xsi %04dtxt %04d", version->number, float_bits);
}

/* Whether a backslash shows a reader that the string has no escapes. */
static bool shows_itself_raw(const char *string)
{
    const char *backslash = strchr(string, '\\');

    while (backslash && backslash[1] == '\\')
        backslash = strchr(backslash + 2, '\\');
    return backslash && backslash[1] && !strchr(string, '"');
}

void dotxsi_spell_string(dotxsi_text *text, const dotxsi_format_version *version,
                         const char *string)
{
    bool verbatim = !version->escapes ||
                    (version->number < FIRST_VERSION_ALWAYS_ESCAPED && shows_itself_raw(string));

    dotxsi_text_add(text, "\"", 1);
    while (*string) {
        size_t plain = strcspn(string, verbatim ? "" : "\"\\");
        dotxsi_text_add(text, string, plain);
        string += plain;
        if (*string)
            dotxsi_text_add(text, (const char[]){'\\', *string++}, 2);
    }
    dotxsi_text_add(text, "\"", 1);
}
