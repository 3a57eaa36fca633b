#include "cli/table.h"

#include "base/real_text.h"

#include <string.h>

/* A longer cell pushes the rest of its own row along, and leaves the other rows alone. */
#define WIDEST_COLUMN 60

/* Leaves the cell in `shown`, and returns its width in characters. */
static size_t show_cell(dotxsi_text *shown, const char *cell)
{
    size_t width = 0;

    shown->count = 0;
    cli_add_printable(shown, cell);
    for (size_t i = 0; i < shown->count; i++)
        width += ((unsigned char)shown->items[i] & 0xC0) != 0x80;
    return width;
}

void cli_add_table(cli_job *job, const cli_strings *cells, const char *alignment)
{
    size_t columns = strlen(alignment);
    size_t *widths = dotxsi_heap_zeroed(&job->heap, columns, sizeof *widths);
    dotxsi_text shown = {.heap = &job->heap};

    for (size_t i = 0; i < cells->count; i++) {
        size_t width = show_cell(&shown, cells->items[i]);
        if (width > widths[i % columns] && width <= WIDEST_COLUMN)
            widths[i % columns] = width;
    }
    for (size_t i = 0; i < cells->count; i++) {
        size_t column = i % columns, width = show_cell(&shown, cells->items[i]);
        int padding = widths[column] > width ? (int)(widths[column] - width) : 0;
        bool right = alignment[column] == 'r', last = column + 1 == columns;
        dotxsi_text_format(&job->out, "%*s", right ? padding : 0, "");
        dotxsi_text_add(&job->out, shown.items, shown.count);
        dotxsi_text_format(&job->out, "%*s%s", right || last ? 0 : padding, "", last ? "\n" : "  ");
    }
}

const char *cli_range(cli_job *job, double low, double high)
{
    return cli_format(job, low == high ? "%s" : "%s to %s", dotxsi_real(low + 0.0).text,
                      dotxsi_real(high + 0.0).text);
}
