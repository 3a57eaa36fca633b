/* Paths are UTF-8 in this project, and UTF-16 in the calls of Windows. */
#ifndef DOTXSI_BASE_WIDE_PATH_H
#define DOTXSI_BASE_WIDE_PATH_H

#ifdef _WIN32

#include <errno.h>
#include <stdbool.h>

#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>

/* The longest path that Windows has. */
#define DOTXSI_WIDE_PATH_SIZE 32768

/* False, with errno set, for a path that no file can have. */
static inline bool dotxsi_widen_path(wchar_t wide[DOTXSI_WIDE_PATH_SIZE], const char *path)
{
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, DOTXSI_WIDE_PATH_SIZE))
        return true;
    errno = GetLastError() == ERROR_INSUFFICIENT_BUFFER ? ENAMETOOLONG : EILSEQ;
    return false;
}

#endif
#endif
