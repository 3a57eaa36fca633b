#include "cli/files.h"

#include "base/name_map.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define EXTENSION ".xsi"

typedef struct file_search {
    cli_job *job;
    cli_files *files;
    dotxsi_name_map entered;
    size_t root_length; /* of the folder that was given, with its separator */
} file_search;

const char *cli_base_name(const char *path)
{
    for (const char *separator; (separator = strpbrk(path, CLI_SEPARATORS));)
        path = separator + 1;
    return path;
}

const char *cli_join_path(cli_job *job, const char *folder, const char *name)
{
    /* Windows has two separators: go on with the one that the user chose. */
    const char *used = strpbrk(folder, CLI_SEPARATORS);

    return cli_format(job, "%s%.*s%s", folder, *cli_base_name(folder) ? 1 : 0,
                      used ? used : CLI_SEPARATORS, name);
}

static int compare_strings(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void cli_sort_strings(cli_strings *strings)
{
    if (strings->count)
        qsort(strings->items, strings->count, sizeof *strings->items, compare_strings);
}

static size_t length_without_extension(const char *name)
{
    size_t length = strlen(name), extension = strlen(EXTENSION);
    bool has =
        length >= extension && dotxsi_equal_ignoring_case(name + length - extension, EXTENSION);
    return has ? length - extension : length;
}

const char *cli_identity(cli_job *job, cli_file_facts facts)
{
    return cli_format(job, "%" PRIx64 ":%" PRIx64, facts.device, facts.number);
}

static void add_file(file_search *search, cli_file file)
{
    DOTXSI_PUSH(&search->job->heap, *search->files, file);
}

/* The system's limit on the length of a path bounds the recursion. */
static void search_folder(file_search *search, const char *folder, cli_file_facts facts)
{
    cli_job *job = search->job;
    cli_strings names = {0};

    if (dotxsi_name_map_add(&search->entered, NULL, cli_identity(job, facts), folder))
        return;
    if (!cli_list_folder(job, folder, &names))
        add_file(search,
                 (cli_file){.path = folder, .trouble = cli_format(job, "%s", strerror(errno))});
    cli_sort_strings(&names);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = cli_join_path(job, folder, names.items[i]);
        cli_file_facts entry = cli_facts_of_path(path);
        if (entry.kind == CLI_FOLDER)
            search_folder(search, path, entry);
        else if (entry.kind != CLI_SPECIAL && path[length_without_extension(path)])
            add_file(search, (cli_file){.path = path, .relative = path + search->root_length});
    }
}

cli_files cli_find_files(cli_job *job, const cli_strings *paths)
{
    cli_files files = {.several = paths->count > 1};
    file_search search = {.job = job, .files = &files, .entered = {.heap = &job->heap}};

    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        cli_file_facts facts = cli_facts_of_path(path);
        size_t before = files.count;
        if (cli_is_standard_stream(path) || facts.kind != CLI_FOLDER) {
            add_file(&search, (cli_file){.path = path, .relative = cli_base_name(path)});
            continue;
        }
        files.several = true;
        search.root_length = strlen(cli_join_path(job, path, ""));
        search_folder(&search, path, facts);
        dotxsi_name_map_reset(&search.entered, 0);
        if (files.count == before)
            add_file(&search,
                     (cli_file){.path = path, .trouble = "this folder has no " EXTENSION " file"});
    }
    return files;
}

static int check_no_output_is_an_input(cli_job *job, const cli_files *files)
{
    dotxsi_name_map outputs = {.heap = &job->heap};

    for (const cli_file *file = files->items; file < files->items + files->count; file++) {
        cli_file_facts facts = file->output ? cli_facts_of_path(file->output) : (cli_file_facts){0};
        if (facts.kind == CLI_REGULAR)
            (void)dotxsi_name_map_add(&outputs, NULL, cli_identity(job, facts), file);
    }
    for (size_t i = 0; outputs.count && i < files->count; i++) {
        const cli_file *file = &files->items[i];
        const cli_file *writer =
            dotxsi_name_map_find(&outputs, NULL, cli_identity(job, cli_facts_of_path(file->path)));
        if (writer && writer != file)
            return cli_fail(job, file->path, "the output for %s would overwrite this input",
                            writer->path);
    }
    return CLI_OK;
}

static int map_into_folder(cli_job *job, cli_files *files, const char *folder,
                           const char *extension)
{
    dotxsi_name_map taken = {.heap = &job->heap};

    for (cli_file *file = files->items; file < files->items + files->count; file++) {
        const char *name = file->relative;
        if (file->trouble)
            continue;
        if (cli_is_standard_stream(file->path))
            return cli_fail(job, NULL, "standard input has no name to take in the folder %s",
                            folder);
        if (extension)
            name = cli_format(job, "%.*s%s", (int)length_without_extension(name), name, extension);
        file->output = cli_join_path(job, folder, name);
        file->output_is_mapped = true;
        const char *rival = dotxsi_name_map_add(&taken, NULL, file->output, file->path);
        if (rival)
            return cli_fail(job, file->output, "both %s and %s would be written here", rival,
                            file->path);
    }
    return check_no_output_is_an_input(job, files);
}

int cli_map_outputs(cli_job *job, cli_files *files, const char *output, const char *extension)
{
    bool named = output && *output && !cli_is_standard_stream(output);
    cli_file_kind kind = named ? cli_facts_of_path(output).kind : CLI_MISSING;

    if (files->several && (!named || kind == CLI_REGULAR))
        return cli_fail(job, NULL,
                        "several files need a folder for their outputs: give it with -o");
    /* A device, such as /dev/null, takes any number of files. */
    if (named && kind != CLI_SPECIAL &&
        (files->several || kind == CLI_FOLDER || !*cli_base_name(output)))
        return map_into_folder(job, files, output, extension);
    for (size_t i = 0; i < files->count; i++)
        files->items[i].output = output;
    return CLI_OK;
}
