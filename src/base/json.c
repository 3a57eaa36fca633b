#include "base/json.h"

#include <string.h>

static void json_add_escape(dotxsi_text *text, const char *character, size_t length)
{
    static const char special[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
    const unsigned char *unit = (const unsigned char *)character;
    const char *found = memchr(special, *character, sizeof special - 1);

    if (found) {
        dotxsi_text_add(text, (const char[]){'\\', letters[found - special]}, 2);
        return;
    }
    unsigned point = length == 1 ? unit[0] : unit[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++)
        point = point << 6 | (unit[i] & 0x3FU);
    dotxsi_text_format(text, "\\u%04x", point);
}

void dotxsi_text_add_json(dotxsi_text *text, const char *bytes, size_t length)
{
    size_t copied = 0;

    dotxsi_text_add(text, "\"", 1);
    for (size_t at = 0; at < length;) {
        if (bytes[at] >= ' ' && bytes[at] <= '~' && bytes[at] != '"' && bytes[at] != '\\') {
            at++;
            continue;
        }
        size_t step = dotxsi_utf8_length(bytes + at, length - at);
        if (step > 1 && !dotxsi_steers_terminal(bytes + at, step)) {
            at += step;
            continue;
        }
        dotxsi_text_add(text, bytes + copied, at - copied);
        if (step)
            json_add_escape(text, bytes + at, step);
        else
            dotxsi_text_format(text, "\\\\x%02X", (unsigned char)bytes[at]);
        copied = at += step ? step : 1;
    }
    dotxsi_text_add(text, bytes + copied, length - copied);
    dotxsi_text_add(text, "\"", 1);
}

void dotxsi_text_add_json_string(dotxsi_text *text, const char *string)
{
    if (string)
        dotxsi_text_add_json(text, string, strlen(string));
    else
        dotxsi_text_add_string(text, "null");
}
