/* What every part of the library shares: statuses, memory and output. */
#ifndef DOTXSI_CORE_H
#define DOTXSI_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define DOTXSI_LINKAGE extern "C"
#else
#define DOTXSI_LINKAGE extern
#endif

#if defined(DOTXSI_BUILDING_SHARED) && defined(_WIN32)
#define DOTXSI_API DOTXSI_LINKAGE __declspec(dllexport)
#elif defined(DOTXSI_BUILDING_SHARED)
#define DOTXSI_API DOTXSI_LINKAGE __attribute__((visibility("default")))
#else
#define DOTXSI_API DOTXSI_LINKAGE
#endif

#if defined(__MINGW32__) && !defined(__clang__)
#define DOTXSI_PRINTF(format_at, arguments_at)                                                     \
    __attribute__((format(gnu_printf, format_at, arguments_at)))
#elif defined(__GNUC__)
#define DOTXSI_PRINTF(format_at, arguments_at)                                                     \
    __attribute__((format(printf, format_at, arguments_at)))
#else
#define DOTXSI_PRINTF(format_at, arguments_at)
#endif

#define DOTXSI_LIBRARY_VERSION "0.1.0"

/* The version of the library that is linked, as "MAJOR.MINOR.PATCH". Static storage. */
DOTXSI_API const char *dotxsi_version(void);

/* Whether a call could do its work. A fault in a file is not a status: it is a diagnostic. */
typedef enum dotxsi_status {
    DOTXSI_OK,
    DOTXSI_NO_MEMORY,
    DOTXSI_IO_ERROR,     /* errno says why, unless a sink of the caller's failed */
    DOTXSI_BAD_ARGUMENT, /* the call broke a rule that its declaration states */
    DOTXSI_NOT_UTF8,     /* the output must be Unicode, and a name or string is not */
    DOTXSI_INVALID_DOCUMENT,
    DOTXSI_TOO_LARGE
} dotxsi_status;

/* A short English phrase for a status. Static storage. */
DOTXSI_API const char *dotxsi_status_text(dotxsi_status status);

/* One function in the manner of realloc: `block` is NULL to allocate, `size` is 0 to free.
 * It returns memory aligned for any type, or NULL, which leaves `block` untouched.
 * The library copies this struct; `context` must outlive whatever was made with it. */
typedef struct dotxsi_allocator {
    void *(*resize)(void *context, void *block, size_t size);
    void *context;
} dotxsi_allocator;

/* Where output goes. `write` takes all `size` bytes, or returns false to end the call that
 * is writing with DOTXSI_IO_ERROR. The bytes are valid only during the call. */
typedef struct dotxsi_sink {
    bool (*write)(void *context, const void *bytes, size_t size);
    void *context;
} dotxsi_sink;

#endif
