/* Writes the generated topics of the corpus into a folder that has none.
 *
 * Nothing here parses a file: each expected result comes from how its case was drafted. */
#include "cases.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <direct.h>
#define mkdir(path, mode) _mkdir(path)
#endif

typedef struct corpus_job {
    corpus cases;
    const char *root;
    size_t gaps;
} corpus_job;

static void demand_shown(corpus_job *job, const void *part, const char *owner, const char *name)
{
    if (is_shown(&job->cases, part))
        return;
    fprintf(stderr, "no valid case has %s %s\n", owner, name);
    job->gaps++;
}

static void demand_coverage(corpus_job *job)
{
    for (size_t id = 0; id < DOTXSI_UNKNOWN_TEMPLATE; id++) {
        const dotxsi_template *template = &dotxsi_templates[id];
        dotxsi_member_list members = dotxsi_list_members(template->members);
        demand_shown(job, template, "the template", template->name);
        for (const dotxsi_other_name *other = template->other_names; other->name; other++)
            demand_shown(job, other, "the spelling", other->name);
        for (size_t i = 0; i < members.count; i++)
            if (members.items[i]->form == DOTXSI_FORM_LEAF)
                demand_shown(job, members.items[i], template->name, members.items[i]->name);
    }
    for (size_t i = 0; i < DOTXSI_ENUMERATION_COUNT; i++) {
        const dotxsi_enumeration *enumeration = &dotxsi_enumerations[i];
        for (size_t j = 0; j < enumeration->count; j++)
            demand_shown(job, &enumeration->choices[j], enumeration->name,
                         choice_name(&enumeration->choices[j]));
    }
}

static int compare_cases(const void *left_item, const void *right_item)
{
    const corpus_case *left = left_item, *right = right_item;
    int order = strcmp(left->folder, right->folder);

    return order ? order : strcmp(left->name, right->name);
}

static _Noreturn void fail_at(corpus *cases, const char *path)
{
    perror(path);
    dotxsi_heap_fail(&cases->heap, DOTXSI_IO_ERROR);
}

static void append_to(corpus *cases, const char *path, const char *text)
{
    FILE *file = fopen(path, "ab");

    if (!file)
        fail_at(cases, path);
    bool written = fputs(text, file) >= 0;
    if (fclose(file) != 0 || !written)
        fail_at(cases, path);
}

static void write_case(corpus_job *job, const corpus_case *item, bool new_folder)
{
    dotxsi_drafting *file = &job->cases.file;
    const char *folder = dotxsi_draft_text(file, "%s/%s", job->root, item->folder);

    if (new_folder && mkdir(folder, 0777) != 0)
        fail_at(&job->cases, folder);
    append_to(&job->cases, dotxsi_draft_text(file, "%s/%s.xsi", folder, item->name), item->text);
    append_to(&job->cases, dotxsi_draft_text(file, "%s/expected.jsonl", folder), item->expected);
}

static void make_corpus(void *context)
{
    corpus_job *job = context;
    corpus *cases = &job->cases;

    cases->arena.heap = cases->file.heap = &cases->heap;
    cases->texts.heap = cases->names.heap = cases->shown.heap = &cases->heap;
    for (unsigned id = 0; id < DOTXSI_UNKNOWN_TEMPLATE; id++) {
        add_sound_cases(cases, id);
        add_flawed_cases(cases, id);
    }
    demand_coverage(job);
    const corpus_case *items = cases->cases.items;
    qsort(cases->cases.items, cases->cases.count, sizeof *items, compare_cases);
    for (size_t i = 0; i < cases->cases.count; i++)
        write_case(job, &items[i], !i || strcmp(items[i].folder, items[i - 1].folder) != 0);
    printf("%zu cases\n", cases->cases.count);
}

int main(int argument_count, char **arguments)
{
    if (argument_count != 2) {
        fputs("usage: case_generator FOLDER, which has the folders valid and invalid\n", stderr);
        return 2;
    }
    corpus_job job = {.cases.heap = dotxsi_heap_make(NULL), .root = arguments[1]};
    dotxsi_status status = dotxsi_heap_run(&job.cases.heap, make_corpus, &job);

    dotxsi_heap_release(&job.cases.heap);
    return status != DOTXSI_OK ? 2 : job.gaps > 0;
}
