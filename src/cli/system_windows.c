#include "cli/system.h"

#include "base/wide_path.h"
#include "cli/files.h"
#include "cli/streams.h"
#include "cli/values.h"

#include <direct.h>
#include <fcntl.h>
#include <io.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    UTF16_LITTLE = 1200,
    UTF16_BIG = 1201
};

typedef wchar_t wide_path[DOTXSI_WIDE_PATH_SIZE];

/* With a `length` of -1 the text ends at its NUL, which is then counted in too. */
static int narrow(const wchar_t *wide, int length, char *bytes, int room)
{
    return WideCharToMultiByte(CP_UTF8, 0, wide, length, bytes, room, NULL, NULL);
}

static const char *narrowed(cli_job *job, const wchar_t *wide)
{
    int size = narrow(wide, -1, NULL, 0);
    char *bytes = dotxsi_heap_zeroed(&job->heap, (size_t)size + 1, 1);

    (void)narrow(wide, -1, bytes, size);
    return bytes;
}

int wmain(int argument_count, wchar_t **wide_arguments);

int wmain(int argument_count, wchar_t **wide_arguments)
{
    /* A command line has at most 32767 units, and each gives at most three bytes. */
    static char bytes[3 * 32768], *arguments[32768];
    UINT code_page = GetConsoleOutputCP();

    for (int i = 0, used = 0; i < argument_count; i++) {
        arguments[i] = bytes + used;
        used += narrow(wide_arguments[i], -1, arguments[i], (int)sizeof bytes - used);
    }
    (void)_setmode(CLI_STDOUT, _O_BINARY);
    (void)_setmode(CLI_STDERR, _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
    int status = cli_main(argument_count, arguments);
    SetConsoleOutputCP(code_page);
    return status;
}

static bool fail_with_last_error(void)
{
    DWORD error = GetLastError();

    errno = error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND     ? ENOENT
            : error == ERROR_ACCESS_DENIED || error == ERROR_SHARING_VIOLATION ? EACCES
            : error == ERROR_DISK_FULL                                         ? ENOSPC
                                                                               : EIO;
    return false;
}

bool cli_is_terminal(int descriptor)
{
    HANDLE console = (HANDLE)_get_osfhandle(descriptor);
    DWORD mode;

    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

size_t cli_processor_count(void)
{
    SYSTEM_INFO system;

    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

static cli_file_facts facts_of_handle(HANDLE file)
{
    BY_HANDLE_FILE_INFORMATION facts;

    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &facts))
        return (cli_file_facts){.kind = CLI_SPECIAL};
    return (cli_file_facts){
        facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? CLI_FOLDER : CLI_REGULAR,
        facts.dwVolumeSerialNumber, (uint64_t)facts.nFileIndexHigh << 32 | facts.nFileIndexLow};
}

/* Opens a file or a folder to ask about it. */
static HANDLE open_for_questions(const char *path)
{
    wide_path wide;

    if (!dotxsi_widen_path(wide, path))
        return INVALID_HANDLE_VALUE;
    return CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

cli_file_facts cli_facts_of_path(const char *path)
{
    HANDLE file = open_for_questions(path);

    if (file == INVALID_HANDLE_VALUE)
        return (cli_file_facts){0};
    cli_file_facts facts = facts_of_handle(file);
    CloseHandle(file);
    return facts;
}

cli_file_facts cli_facts_of_descriptor(int descriptor)
{
    return facts_of_handle((HANDLE)_get_osfhandle(descriptor));
}

static bool find_names(cli_job *job, const char *pattern, cli_strings *names)
{
    WIN32_FIND_DATAW entry;
    wide_path wide;

    if (!dotxsi_widen_path(wide, pattern))
        return false;
    HANDLE search = FindFirstFileW(wide, &entry);
    if (search == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_FILE_NOT_FOUND || fail_with_last_error();
    do {
        if (wcscmp(entry.cFileName, L".") != 0 && wcscmp(entry.cFileName, L"..") != 0)
            DOTXSI_PUSH(&job->heap, *names, narrowed(job, entry.cFileName));
    } while (FindNextFileW(search, &entry));
    bool complete = GetLastError() == ERROR_NO_MORE_FILES || fail_with_last_error();
    FindClose(search);
    return complete;
}

bool cli_list_folder(cli_job *job, const char *folder, cli_strings *names)
{
    return find_names(job, cli_join_path(job, folder, "*"), names);
}

/* The C runtime could do this, but it would also expand the value of --select. */
void cli_expand_wildcards(cli_job *job, const char *argument, cli_strings *paths)
{
    const char *name = cli_base_name(argument);
    cli_strings names = {0};

    if (!strpbrk(name, "*?") || !find_names(job, argument, &names) || names.count == 0) {
        DOTXSI_PUSH(&job->heap, *paths, argument);
        return;
    }
    cli_sort_strings(&names);
    for (size_t i = 0; i < names.count; i++)
        DOTXSI_PUSH(&job->heap, *paths,
                    cli_format(job, "%.*s%s", (int)(name - argument), argument, names.items[i]));
}

bool cli_make_folder(const char *path)
{
    wide_path wide;
    return dotxsi_widen_path(wide, path) && _wmkdir(wide) == 0;
}

bool cli_remove_file(const char *path)
{
    wide_path wide;
    return dotxsi_widen_path(wide, path) && _wunlink(wide) == 0;
}

const char *cli_follow_link(cli_job *job, const char *path)
{
    HANDLE file = open_for_questions(path);
    wide_path wide;

    if (file == INVALID_HANDLE_VALUE)
        return path;
    DWORD length = GetFinalPathNameByHandleW(file, wide, DOTXSI_WIDE_PATH_SIZE, 0);
    CloseHandle(file);
    return length > 0 && length < DOTXSI_WIDE_PATH_SIZE ? narrowed(job, wide) : path;
}

int cli_open_special(const char *path)
{
    wide_path wide;
    return dotxsi_widen_path(wide, path) ? _wopen(wide, _O_WRONLY | _O_BINARY) : -1;
}

int cli_create_file(const char *path, const char *original)
{
    wide_path wide;

    if (!dotxsi_widen_path(wide, original) || (_waccess(wide, W_OK) != 0 && errno == EACCES) ||
        !dotxsi_widen_path(wide, path))
        return -1;
    return _wopen(wide, _O_WRONLY | _O_BINARY | _O_CREAT | _O_EXCL, _S_IREAD | _S_IWRITE);
}

bool cli_sync_file(int descriptor)
{
    return _commit(descriptor) == 0;
}

/* ReplaceFileW keeps the permissions of the old file, and needs there to be one. */
bool cli_replace_file(const char *from, const char *to)
{
    wide_path wide_from, wide_to;

    if (!dotxsi_widen_path(wide_from, from) || !dotxsi_widen_path(wide_to, to))
        return false;
    return ReplaceFileW(wide_to, wide_from, NULL, REPLACEFILE_IGNORE_MERGE_ERRORS, NULL, NULL) ||
           MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING) || fail_with_last_error();
}

/* The code page for one of iconv's names, or 0. */
static UINT code_page_named(const char *encoding)
{
    static const struct {
        const char *name;
        UINT code_page;
        bool numbered; /* a number follows the name, and is added */
    } names[] = {
        {"WINDOWS-", 0, true},
        {"CP", 0, true},
        {"ISO-8859-", 28590, true},
        {"LATIN1", 28591, false},
        {"UTF-8", CP_UTF8, false},
        {"UTF-16", UTF16_LITTLE, false},
        {"UTF-16LE", UTF16_LITTLE, false},
        {"UTF-16BE", UTF16_BIG, false},
        {"SHIFT_JIS", 932, false},
        {"SJIS", 932, false},
        {"GBK", 936, false},
        {"GB2312", 936, false},
        {"EUC-KR", 949, false},
        {"BIG5", 950, false},
        {"KOI8-R", 20866, false},
        {"EUC-JP", 20932, false},
    };

    for (size_t i = 0; i < DOTXSI_COUNT_OF(names); i++) {
        size_t length = strlen(names[i].name);
        uint64_t number = 0;
        if (_strnicmp(encoding, names[i].name, length) == 0 &&
            (names[i].numbered ? cli_parse_whole(encoding + length, &number) && number <= 65535
                               : !encoding[length]))
            return names[i].code_page + (UINT)number;
    }
    return 0;
}

bool cli_encoding_is_known(const char *encoding)
{
    UINT code_page = code_page_named(encoding);
    return code_page == UTF16_LITTLE || code_page == UTF16_BIG || IsValidCodePage(code_page);
}

/* The code-page call takes no UTF-16. As with iconv, plain "UTF-16" obeys a byte-order mark and
 * drops it. Returns the number of units, or -1. */
static int widen_utf16(const char *encoding, const unsigned char *bytes, int size, wchar_t *wide)
{
    bool big = code_page_named(encoding) == UTF16_BIG;
    int count = 0;

    for (int at = 0; at + 1 < size; at += 2) {
        wchar_t unit = (wchar_t)(bytes[at + big] | bytes[at + !big] << 8);
        if (at == 0 && (unit == 0xFEFF || unit == 0xFFFE) && _stricmp(encoding, "UTF-16") == 0)
            big = unit == 0xFFFE;
        else
            wide[count++] = unit;
    }
    return size % 2 ? -1 : count;
}

static int widen(const char *encoding, const char *bytes, int size, wchar_t *wide)
{
    UINT code_page = code_page_named(encoding);

    if (size == 0 || code_page == UTF16_LITTLE || code_page == UTF16_BIG)
        return widen_utf16(encoding, (const unsigned char *)bytes, size, wide);
    int count = MultiByteToWideChar(code_page, MB_ERR_INVALID_CHARS, bytes, size, wide, size);
    return count > 0 ? count : -1;
}

bool cli_convert_to_utf8(const char *encoding, const char *bytes, size_t size, dotxsi_text *text)
{
    if (size > INT_MAX)
        dotxsi_heap_fail(text->heap, DOTXSI_TOO_LARGE);
    wchar_t *wide = dotxsi_heap_resize(text->heap, NULL, size + 1, sizeof *wide);
    int count = widen(encoding, bytes, (int)size, wide);
    int needed = count > 0 ? WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, count, NULL,
                                                 0, NULL, NULL)
                           : 0;
    DOTXSI_RESERVE(text->heap, *text, text->count + (size_t)needed + 1);
    if (needed)
        text->count += (size_t)narrow(wide, count, text->items + text->count, needed);
    text->items[text->count] = '\0';
    dotxsi_heap_free(text->heap, wide);
    return count == 0 || needed > 0;
}
