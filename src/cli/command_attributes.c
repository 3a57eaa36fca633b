#include <dotxsi/scene.h>

#include "base/name_map.h"
#include "cli/csv.h"
#include "cli/output.h"
#include "cli/reading.h"
#include "cli/table.h"
#include "cli/values.h"

#include <math.h>
#include <string.h>

typedef struct named_list {
    const char *name;
    const dotxsi_attribute *list;
} named_list;

static struct {
    const char *select, *output;
} settings;

static const cli_option options[] = {
    {"select", 's', "GLOB",
     "Only the lists whose name, or the part of it after the slash, matches. If that is one list, "
     "print it as CSV.",
     .text = &settings.select},
    {"output", 'o', "OUT", "Write the list or the CSV here, and not to standard output.",
     .text = &settings.output},
    {0},
};

/* A second "cube/NORMAL" becomes "cube/NORMAL#2", so that each list can be selected. */
static const char *unique_name(cli_job *job, dotxsi_name_map *repeats, const dotxsi_attribute *list)
{
    const char *plain =
        cli_format(job, "%.256s%s%s", list->owner, *list->owner ? "/" : "", list->name);
    const char *name = plain;
    size_t *repeat = (size_t *)dotxsi_name_map_find(repeats, NULL, plain);

    while (repeat && dotxsi_name_map_find(repeats, NULL, name))
        name = cli_format(job, "%s#%zu", plain, ++*repeat + 1);
    (void)dotxsi_name_map_add(repeats, NULL, name,
                              dotxsi_heap_zeroed(&job->heap, 1, sizeof *repeat));
    return name;
}

static const char *component_name(const dotxsi_attribute *list, size_t index)
{
    static const char *const by_number[] = {"value0", "value1", "value2", "value3", "value4"};
    static const char *const names[][DOTXSI_COUNT_OF(by_number)] = {
        [DOTXSI_SEMANTIC_POSITION] = {"x", "y", "z", "w"},
        [DOTXSI_SEMANTIC_NORMAL] = {"x", "y", "z", "w"},
        [DOTXSI_SEMANTIC_TEXCOORD] = {"u", "v", "w"},
        [DOTXSI_SEMANTIC_COLOR] = {"r", "g", "b", "a"},
        [DOTXSI_SEMANTIC_WEIGHTMAP] = {"weight"},
        [DOTXSI_SEMANTIC_TANGENT] = {"x", "y", "z", "w"},
    };

    return names[list->semantic][index] ? names[list->semantic][index] : by_number[index];
}

static int print_values(cli_job *job, const dotxsi_attribute *list)
{
    dotxsi_text row = {.heap = &job->heap};

    if (cli_open_output(job, settings.output, false) != CLI_OK)
        return CLI_TROUBLE;
    dotxsi_text_add_string(&row, "element");
    for (size_t j = 0; j < list->width; j++)
        dotxsi_text_format(&row, ",%s", component_name(list, j));
    dotxsi_text_add_string(&row, "\n");
    for (size_t i = 0; cli_write_text(job, &row) && i < list->count; i++) {
        dotxsi_text_format(&row, "%zu", list->elements ? (size_t)list->elements[i] : i);
        for (size_t j = 0; j < list->width; j++) {
            dotxsi_text_add_string(&row, ",");
            cli_add_real(&row, list->values[i * list->width + j]);
        }
        dotxsi_text_add_string(&row, "\n");
    }
    return cli_commit_output(job, DOTXSI_OK);
}

static const char *ranges_of(cli_job *job, const dotxsi_attribute *list)
{
    const char *text = list->count && list->width ? "" : "-";

    for (size_t j = 0; list->count && j < list->width; j++) {
        double low = INFINITY, high = -INFINITY;
        for (size_t i = 0; i < list->count; i++) {
            double value = list->values[i * list->width + j];
            low = value < low ? value : low;
            high = value > high ? value : high;
        }
        text = cli_format(job, "%s%s%s %s", text, j ? ", " : "", component_name(list, j),
                          cli_range(job, low, high));
    }
    return text;
}

static void print_lists(cli_job *job, const named_list *lists, size_t count)
{
    static const char *const titles[] = {"list", "semantic", "layout", "width", "count", "ranges"};
    cli_strings cells = {0};

    for (size_t j = 0; j < DOTXSI_COUNT_OF(titles); j++)
        DOTXSI_PUSH(&job->heap, cells, titles[j]);
    for (size_t i = 0; i < count; i++) {
        const dotxsi_attribute *list = lists[i].list;
        const char *row[] = {lists[i].name,
                             list->semantic_name,
                             list->elements ? "indexed" : "ordered",
                             cli_format(job, "%zu", list->width),
                             cli_format(job, "%zu", list->count),
                             ranges_of(job, list)};
        for (size_t j = 0; j < DOTXSI_COUNT_OF(row); j++)
            DOTXSI_PUSH(&job->heap, cells, row[j]);
    }
    cli_add_table(job, &cells, "lllrrl");
}

static int attributes(cli_job *job, const cli_strings *paths)
{
    DOTXSI_VECTOR(named_list) chosen = {0};
    dotxsi_name_map repeats = {.heap = &job->heap};
    const dotxsi_scene *scene = NULL;
    int status = cli_load(job);

    (void)paths;
    if (status == CLI_TROUBLE || cli_check(job, dotxsi_doc_scene(job->doc, &scene)) != CLI_OK)
        return CLI_TROUBLE;
    for (size_t i = 0; i < scene->attribute_count; i++) {
        const dotxsi_attribute *list = &scene->attributes[i];
        const char *name = unique_name(job, &repeats, list);
        if (cli_glob_matches(settings.select, name) ||
            (*list->owner && cli_glob_matches(settings.select, list->name)))
            DOTXSI_PUSH(&job->heap, chosen, (named_list){name, list});
    }
    if (settings.select && chosen.count == 0)
        return cli_fail(job, job->file.path,
                        "no attribute list matches '%s'; without --select, all are listed",
                        settings.select);
    if (settings.select && chosen.count == 1)
        return cli_worse(status, print_values(job, chosen.items->list));
    print_lists(job, chosen.items, chosen.count);
    return cli_worse(status, cli_redirect_out(job, settings.output));
}

const cli_command cli_command_attributes = {
    .name = "attributes",
    .operands = "FILE",
    .summary = "List the attribute lists of meshes and shape keys, or print one as CSV",
    .description =
        "Attribute lists are the positions, normals, UVs, colours and weight maps of a file of any "
        "version. Each is named SHAPE/LIST, and listed with the range of each component.\n\n"
        "The CSV has a row for each element, with its number and then its values as the file has "
        "them: the shape keys of version 5.0 and later are offsets, and earlier ones are "
        "replacements. For an invalid file it uses the sound lists, prints the errors, and exits "
        "with 1.",
    .least_operands = 1,
    .most_operands = 1,
    .options = {options, cli_reading_options},
    .examples =
        {
            {"dotxsi attributes ship.xsi", "See every list and its ranges."},
            {"dotxsi attributes ship.xsi --select '*hull*/POSITION' -o hull.csv", "Save one list."},
            {"dotxsi attributes --fragment shape.txt", "Read blocks cut out of a file."},
        },
    .run = attributes,
};
