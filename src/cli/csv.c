#include "cli/csv.h"

#include "base/real_text.h"

#include <string.h>

void cli_add_csv_text(dotxsi_text *text, const char *string)
{
    /* In much of Europe a spreadsheet splits at semicolons, and would see a formula after one. */
    const char *quote = strpbrk(string, ",;\"") ? "\"" : "";
    bool starts_cell = true;

    dotxsi_text_add_string(text, quote);
    while (*string) {
        size_t length = strcspn(string, ";\"");
        char first = string[strspn(string, " ")];
        if (starts_cell && first && strchr("=+-@", first))
            dotxsi_text_add_string(text, "'");
        dotxsi_text_add_printable(text, string, length);
        string += length;
        starts_cell = *string == ';';
        if (*string)
            dotxsi_text_add_string(text, *string++ == ';' ? ";" : "\"\"");
    }
    dotxsi_text_add_string(text, quote);
}

void cli_add_real(dotxsi_text *text, double value)
{
    DOTXSI_RESERVE(text->heap, *text, text->count + DOTXSI_REAL_TEXT_SIZE);
    text->count += dotxsi_write_real(text->items + text->count, value);
}
