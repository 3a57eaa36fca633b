#include <dotxsi/members.h>

#include "base/name_map.h"
#include "cli/reading.h"
#include "cli/report.h"

#include <stdlib.h>
#include <string.h>

/* Past this the depth is written as a number, so that a long chain stays linear and readable. */
#define DEEPEST_INDENT 32

/* The templates that an artist knows as objects, and the children that say what a model is. */
static const struct kind {
    const char *type, *word;
    bool is_object;
} kinds[] = {
    {"Frame", NULL, true},
    {"SI_Model", NULL, true},
    {"SI_Camera", "camera", true},
    {"XSI_Camera", "camera", true},
    {"SI_Light", "light", true},
    {"Mesh", "mesh", false},
    {"SI_Mesh", "mesh", false},
    {"XSI_Mesh", "mesh", false},
    {"SI_Null", "null", false},
    {"SI_Instance", "instance", false},
    {"SI_IK_Root", "chain root", false},
    {"SI_IK_Joint", "bone", false},
    {"SI_IK_Effector", "effector", false},
    {"SI_NurbsCurve", "NURBS curve", false},
    {"SI_NurbsSurface", "NURBS surface", false},
    {"XSI_CurveList", "NURBS curves", false},
    {"XSI_SurfaceMesh", "NURBS surfaces", false},
    {"SI_PatchSurface", "patch surface", false},
};

typedef struct census_row {
    const char *type;
    size_t blocks;
} census_row;

static struct {
    bool all;
} settings;

static const cli_option options[] = {
    {"all", 'a', NULL, "Show every block in the tree, not only the objects.",
     .flag = &settings.all},
    {0},
};

static struct kind kind_of(const dotxsi_block *block)
{
    for (size_t i = 0; i < DOTXSI_COUNT_OF(kinds); i++)
        if (strcmp(dotxsi_block_type(block), kinds[i].type) == 0)
            return kinds[i];
    return (struct kind){0};
}

static const char *word_for(const dotxsi_block *object)
{
    const char *word = kind_of(object).word;

    for (const dotxsi_block *child = dotxsi_block_first_child(object); child && !word;
         child = dotxsi_block_next_sibling(child))
        word = kind_of(child).is_object ? NULL : kind_of(child).word;
    return word;
}

static bool is_shown(const dotxsi_block *block)
{
    return settings.all || kind_of(block).is_object;
}

static void add_tree_line(dotxsi_text *text, const dotxsi_block *block, size_t depth)
{
    const char *name = dotxsi_block_name(block);
    const char *word = settings.all ? NULL : word_for(block);

    dotxsi_text_format(text, "%*s", 2 * (int)(depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT), "");
    if (depth > DEEPEST_INDENT)
        dotxsi_text_format(text, "[%zu] ", depth);
    if (settings.all || !*name) {
        cli_add_printable(text, dotxsi_block_type(block));
        dotxsi_text_add_string(text, *name ? " " : "");
    }
    cli_add_printable(text, name);
    if (word)
        dotxsi_text_format(text, " (%s)", word);
    dotxsi_text_add_string(text, "\n");
}

static void add_tree(dotxsi_text *text, const dotxsi_doc *doc)
{
    const char *title = settings.all ? "\nBlocks\n" : "\nObjects\n";
    size_t depth = 0;

    for (const dotxsi_block *block = dotxsi_doc_first_block(doc), *next; block; block = next) {
        if (is_shown(block)) {
            dotxsi_text_add_string(text, title);
            title = "";
            add_tree_line(text, block, ++depth);
        }
        next = dotxsi_block_following(block);
        for (; next && block != dotxsi_block_parent(next); block = dotxsi_block_parent(block))
            depth -= is_shown(block);
    }
}

static int compare_rows(const void *left, const void *right)
{
    const census_row *one = *(census_row *const *)left, *other = *(census_row *const *)right;

    if (one->blocks != other->blocks)
        return one->blocks > other->blocks ? -1 : 1;
    return strcmp(one->type, other->type);
}

static void add_census(cli_job *job)
{
    dotxsi_name_map by_type = {.heap = &job->heap};
    DOTXSI_VECTOR(void *) rows = {0};

    for (const dotxsi_block *block = dotxsi_doc_first_block(job->doc); block;
         block = dotxsi_block_following(block)) {
        census_row *row =
            (census_row *)dotxsi_name_map_find(&by_type, NULL, dotxsi_block_type(block));
        if (!row) {
            row = dotxsi_heap_zeroed(&job->heap, 1, sizeof *row);
            row->type = dotxsi_block_type(block);
            (void)dotxsi_name_map_add(&by_type, NULL, row->type, row);
            DOTXSI_PUSH(&job->heap, rows, row);
        }
        row->blocks++;
    }
    if (rows.count == 0)
        return;
    qsort(rows.items, rows.count, sizeof *rows.items, compare_rows);
    dotxsi_text_add_string(&job->out, "\nTemplates\n");
    for (size_t i = 0; i < rows.count; i++) {
        const census_row *row = rows.items[i];
        dotxsi_text_format(&job->out, "%8zu  ", row->blocks);
        cli_add_printable(&job->out, row->type);
        dotxsi_text_add_string(&job->out, "\n");
    }
}

/* A member of the file's SI_FileInfo, or NULL when it is absent or empty. */
static const char *file_fact(const dotxsi_doc *doc, const char *member)
{
    dotxsi_value value;

    for (const dotxsi_block *block = dotxsi_doc_first_block(doc); block;
         block = dotxsi_block_next_sibling(block))
        if (strcmp(dotxsi_block_type(block), "SI_FileInfo") == 0 &&
            dotxsi_block_value(block, member, &value) && value.kind == DOTXSI_VALUE_STRING &&
            *value.text)
            return value.text;
    return NULL;
}

static void add_fact(dotxsi_text *text, const char *label, const char *fact)
{
    dotxsi_text_format(text, "%-10s", label);
    cli_add_printable(text, fact ? fact : "not stated");
    dotxsi_text_add_string(text, "\n");
}

static int info(cli_job *job, const cli_strings *paths)
{
    int status = cli_load(job);

    (void)paths;
    if (status == CLI_TROUBLE)
        return status;
    add_fact(&job->out, "Version", dotxsi_format_version_name(dotxsi_doc_format_version(job->doc)));
    add_fact(&job->out, "Exporter", file_fact(job->doc, "originator"));
    size_t warnings = dotxsi_doc_diagnostic_total(job->doc, DOTXSI_WARNING);
    add_fact(&job->out, "Verdict",
             cli_format(job, "%s, %zu warning%s", cli_verdict_name(dotxsi_doc_verdict(job->doc)),
                        warnings, dotxsi_plural(warnings)));
    add_tree(&job->out, job->doc);
    add_census(job);
    return status;
}

const cli_command cli_command_info = {
    .name = "info",
    .operands = "FILE",
    .summary = "Show a file's version, exporter, objects and templates",
    .description =
        "The objects are shown as a tree, and the templates with the number of blocks of each. For "
        "an invalid file it shows what could be read, prints the errors, and exits with 1.",
    .least_operands = 1,
    .most_operands = 1,
    .options = {options, cli_reading_options},
    .examples =
        {
            {"dotxsi info ship.xsi", "See what is in a file."},
            {"dotxsi info --all ship.xsi", "See how all its blocks nest."},
        },
    .run = info,
};
