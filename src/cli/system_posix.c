#include "cli/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int main(int argument_count, char **arguments)
{
    /* A write past `ulimit -f` then fails as one to a full disk does, and is cleaned up. */
    (void)signal(SIGXFSZ, SIG_IGN);
    return cli_main(argument_count, arguments);
}

bool cli_is_terminal(int descriptor)
{
    return isatty(descriptor);
}

size_t cli_processor_count(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (size_t)count : 1;
}

static cli_file_facts facts_from(const struct stat *facts)
{
    cli_file_kind kind = S_ISREG(facts->st_mode)   ? CLI_REGULAR
                         : S_ISDIR(facts->st_mode) ? CLI_FOLDER
                                                   : CLI_SPECIAL;
    return (cli_file_facts){kind, (uint64_t)facts->st_dev, facts->st_ino};
}

cli_file_facts cli_facts_of_path(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 ? facts_from(&facts) : (cli_file_facts){0};
}

cli_file_facts cli_facts_of_descriptor(int descriptor)
{
    struct stat facts;
    return fstat(descriptor, &facts) == 0 ? facts_from(&facts) : (cli_file_facts){0};
}

bool cli_list_folder(cli_job *job, const char *folder, cli_strings *names)
{
    DIR *listing = opendir(folder);

    if (!listing)
        return false;
    for (const struct dirent *entry; errno = 0, (entry = readdir(listing));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            DOTXSI_PUSH(&job->heap, *names, cli_format(job, "%s", entry->d_name));
    int cause = errno;
    (void)closedir(listing);
    errno = cause;
    return cause == 0;
}

void cli_expand_wildcards(cli_job *job, const char *argument, cli_strings *paths)
{
    DOTXSI_PUSH(&job->heap, *paths, argument);
}

bool cli_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool cli_remove_file(const char *path)
{
    return unlink(path) == 0;
}

const char *cli_follow_link(cli_job *job, const char *path)
{
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? cli_format(job, "%s", resolved) : path;
}

int cli_open_special(const char *path)
{
    return open(path, O_WRONLY);
}

int cli_create_file(const char *path, const char *original)
{
    struct stat facts;

    if (stat(original, &facts) != 0)
        return open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    int descriptor = access(original, W_OK) ? -1 : open(path, O_WRONLY | O_CREAT | O_EXCL, 0600);
    if (descriptor < 0)
        return -1;
    /* Only root may give a file away, and some file systems have neither owners nor modes. */
    if (fchown(descriptor, facts.st_uid, facts.st_gid) != 0)
        (void)!fchown(descriptor, (uid_t)-1, facts.st_gid);
    (void)fchmod(descriptor, facts.st_mode & 0777);
    return descriptor;
}

bool cli_sync_file(int descriptor)
{
    return fsync(descriptor) == 0;
}

bool cli_replace_file(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

static bool open_converter(const char *encoding, iconv_t *converter)
{
    *converter = iconv_open("UTF-8", encoding);
    return (intptr_t)*converter != -1;
}

bool cli_encoding_is_known(const char *encoding)
{
    iconv_t converter;
    return *encoding && open_converter(encoding, &converter) && iconv_close(converter) == 0;
}

bool cli_convert_to_utf8(const char *encoding, const char *bytes, size_t size, dotxsi_text *text)
{
    /* A byte gives at most one character. Pages that stay untouched cost nothing. */
    size_t room = size * 4;
    iconv_t converter;

    DOTXSI_RESERVE(text->heap, *text, text->count + room + 1);
    if (!open_converter(encoding, &converter))
        return false;
    char *from = (char *)bytes, *to = text->items + text->count;
    bool converted = iconv(converter, &from, &size, &to, &room) != (size_t)-1;
    (void)iconv_close(converter);
    *to = '\0';
    text->count = (size_t)(to - text->items);
    return converted;
}
