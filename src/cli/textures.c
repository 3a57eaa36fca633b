#include "cli/textures.h"

#include "cli/system.h"

#include <errno.h>
#include <string.h>

static const char *folder_of(cli_job *job, const char *path)
{
    return cli_format(job, "%.*s", (int)(cli_base_name(path) - path), path);
}

static const char *lower_case(cli_job *job, const char *name)
{
    return dotxsi_make_lower_case(cli_format(job, "%s", name));
}

/* Of names that differ only in case, the first in the order of their bytes wins. */
static bool index_folder(cli_job *job, cli_textures *textures, const void *scope,
                         const char *folder, cli_strings *subfolders)
{
    cli_strings names = {0};

    if (!cli_list_folder(job, *folder ? folder : ".", &names))
        return false;
    cli_sort_strings(&names);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = cli_join_path(job, folder, names.items[i]);
        if (subfolders && cli_facts_of_path(path).kind == CLI_FOLDER)
            DOTXSI_PUSH(&job->heap, *subfolders, path);
        else
            (void)dotxsi_name_map_add(&textures->paths, scope, lower_case(job, names.items[i]),
                                      path);
    }
    return true;
}

/* Breadth first, so that the nearest file of a name wins. Links may lead in circles. */
static int index_library(cli_job *job, cli_textures *textures, const char *library)
{
    dotxsi_name_map entered = {.heap = &job->heap};
    cli_strings folders = {0};

    DOTXSI_PUSH(&job->heap, folders, library);
    for (size_t i = 0; i < folders.count; i++) {
        const char *folder = folders.items[i];
        const char *identity = cli_identity(job, cli_facts_of_path(folder));
        if (!dotxsi_name_map_add(&entered, NULL, identity, folder) &&
            !index_folder(job, textures, NULL, folder, &folders) && i == 0)
            return cli_fail(job, folder, "cannot look for textures: %s", strerror(errno));
    }
    return CLI_OK;
}

int cli_index_textures(cli_job *job, cli_textures *textures, const cli_files *files,
                       const char *library)
{
    *textures = (cli_textures){{.heap = &job->heap}, {.heap = &job->heap}};
    for (size_t i = 0; i < files->count; i++) {
        const char *folder = folder_of(job, files->items[i].path);
        if (!cli_is_standard_stream(files->items[i].path) &&
            !dotxsi_name_map_add(&textures->folders, NULL, folder, folder))
            (void)index_folder(job, textures, folder, folder, NULL);
    }
    return library ? index_library(job, textures, library) : CLI_OK;
}

const char *cli_find_texture(cli_job *job, const cli_textures *textures, const char *name)
{
    const void *scopes[] = {
        dotxsi_name_map_find(&textures->folders, NULL, folder_of(job, job->file.path)), NULL};
    const char *key = lower_case(job, name);

    for (size_t i = 0; i < DOTXSI_COUNT_OF(scopes); i++) {
        const char *path = dotxsi_name_map_find(&textures->paths, scopes[i], key);
        if (path && cli_facts_of_path(path).kind == CLI_REGULAR)
            return path;
    }
    return NULL;
}
