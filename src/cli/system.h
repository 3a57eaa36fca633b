/* What differs between POSIX and Windows. Paths are UTF-8 on Windows. A call that fails sets
 * errno. */
#ifndef DOTXSI_CLI_SYSTEM_H
#define DOTXSI_CLI_SYSTEM_H

#include "cli/job.h"

#ifdef _WIN32
#define CLI_SEPARATORS "\\/"
#else
#define CLI_SEPARATORS "/"
#endif

/* The program. Each system's entry point calls it, with its streams made ready. */
int cli_main(int argument_count, char **arguments);

bool cli_is_terminal(int descriptor);
size_t cli_processor_count(void);

typedef enum cli_file_kind {
    CLI_MISSING,
    CLI_REGULAR,
    CLI_FOLDER,
    CLI_SPECIAL /* a device or a pipe */
} cli_file_kind;

/* `device` and `number` identify a file, under whatever name. */
typedef struct cli_file_facts {
    cli_file_kind kind;
    uint64_t device, number;
} cli_file_facts;

/* Links are followed. */
cli_file_facts cli_facts_of_path(const char *path);
cli_file_facts cli_facts_of_descriptor(int descriptor);

/* Adds the names in a folder, in any order, without "." and "..". */
bool cli_list_folder(cli_job *job, const char *folder, cli_strings *names);

/* Adds the paths that an argument stands for. Only on Windows is that left to the program. */
void cli_expand_wildcards(cli_job *job, const char *argument, cli_strings *paths);

bool cli_make_folder(const char *path);
bool cli_remove_file(const char *path);

/* The file that a link leads to, or else `path`. */
const char *cli_follow_link(cli_job *job, const char *path);

/* These two return a descriptor for writing, or -1. A new file must not exist yet. When `original`
 * exists it must be writable, and the new file is fit to take its place. */
int cli_open_special(const char *path);
int cli_create_file(const char *path, const char *original);

/* Waits until the disk has the file. */
bool cli_sync_file(int descriptor);

/* Renames in one step, over any file at `to`. */
bool cli_replace_file(const char *from, const char *to);

bool cli_encoding_is_known(const char *encoding);

/* Adds the bytes, converted to UTF-8. False when they are not in that encoding. */
bool cli_convert_to_utf8(const char *encoding, const char *bytes, size_t size, dotxsi_text *text);

#endif
