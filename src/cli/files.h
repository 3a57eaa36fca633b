/* From the paths on a command line to files, and to where their outputs go. */
#ifndef DOTXSI_CLI_FILES_H
#define DOTXSI_CLI_FILES_H

#include "cli/system.h"

typedef struct cli_files {
    cli_file *items;
    size_t count, capacity;
    bool several; /* a folder or more than one path was given, however many files that made */
} cli_files;

/* A folder stands for the .xsi files in it, at any depth and in any letter case, in the order of
 * their names' bytes. Links are followed, but no folder is entered twice. A folder that cannot be
 * listed, or has no such file, is an item with `trouble`, which cli_read reports. */
cli_files cli_find_files(cli_job *job, const cli_strings *paths);

/* Gives each file its `output`. With one file that is `output` itself, which may be NULL. With
 * `several`, or when `output` is a folder or ends in a separator, it is the file's relative path
 * below `output`, with `extension` (".glb"; NULL keeps the name). Returns CLI_TROUBLE, with a
 * message, when two files would have one output, or an output is another of the inputs. */
int cli_map_outputs(cli_job *job, cli_files *files, const char *output, const char *extension);

/* What follows the last separator. */
const char *cli_base_name(const char *path);

/* `name` in `folder`, on the job's heap. An empty folder is the current one. */
const char *cli_join_path(cli_job *job, const char *folder, const char *name);

/* A text that is the same for every name of one file, as a key for a map. */
const char *cli_identity(cli_job *job, cli_file_facts facts);

void cli_sort_strings(cli_strings *strings);

#endif
