#include <dotxsi/input.h>

#include "base/heap.h"
#include "base/wide_path.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

/* Below this, a copy into memory that the C heap reuses is cheaper than a mapping. */
#define INPUT_SMALLEST_MAPPED ((size_t)512 << 10)
#define INPUT_FIRST_BUFFER ((size_t)64 << 10)
#define INPUT_LARGEST_READ ((size_t)1 << 30)

#ifdef _WIN32

#include <io.h>

static int input_open_descriptor(const char *path)
{
    wchar_t wide[DOTXSI_WIDE_PATH_SIZE];

    if (!path)
        return _setmode(0, _O_BINARY) < 0 ? -1 : 0;
    if (!dotxsi_widen_path(wide, path))
        return -1;
    DWORD attributes = GetFileAttributesW(wide);
    if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY) {
        errno = EISDIR;
        return -1;
    }
    return _wopen(wide, _O_RDONLY | _O_BINARY | _O_NOINHERIT);
}

static uint64_t input_known_size(int descriptor)
{
    struct _stat64 facts;
    bool whole =
        _fstat64(descriptor, &facts) == 0 && facts.st_mode & _S_IFREG && _telli64(descriptor) == 0;
    return whole ? (uint64_t)facts.st_size : 0;
}

static void *input_map(int descriptor, size_t size)
{
    HANDLE file = (HANDLE)_get_osfhandle(descriptor);
    HANDLE mapping = CreateFileMappingW(file, NULL, PAGE_READONLY, 0, 0, NULL);

    if (!mapping)
        return NULL;
    void *view = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, size);
    CloseHandle(mapping);
    return view;
}

static void input_unmap(const dotxsi_input *input)
{
    UnmapViewOfFile(input->data);
}

#else

#include <sys/mman.h>
#include <unistd.h>

/* A folder opens, and then fails to be read with EISDIR. */
static int input_open_descriptor(const char *path)
{
    return path ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
}

/* 0 for a pipe, a device, or a file of which some has been read. */
static uint64_t input_known_size(int descriptor)
{
    struct stat facts;
    bool whole = fstat(descriptor, &facts) == 0 && S_ISREG(facts.st_mode) &&
                 lseek(descriptor, 0, SEEK_CUR) == 0;
    return whole ? (uint64_t)facts.st_size : 0;
}

static void *input_map(int descriptor, size_t size)
{
    void *view = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    return view == MAP_FAILED ? NULL : view;
}

static void input_unmap(const dotxsi_input *input)
{
    (void)munmap((void *)input->data, input->size);
}

#endif

/* The buffer is always a byte larger than what is expected, so that a read can find the end. */
static dotxsi_status input_read(dotxsi_input *input, int descriptor, size_t expected, size_t limit)
{
    char *buffer = NULL;
    size_t capacity = 0;

    while (input->size <= limit) {
        if (input->size == capacity) {
            capacity = (expected < limit ? expected : limit) + 1;
            expected = capacity < limit / 2 ? capacity * 2 : limit;
            buffer = input->allocator.resize(input->allocator.context, buffer, capacity);
            if (!buffer)
                return DOTXSI_NO_MEMORY;
            input->data = buffer;
        }
        size_t room = capacity - input->size;
        ptrdiff_t got = read(descriptor, buffer + input->size,
                             (unsigned)(room < INPUT_LARGEST_READ ? room : INPUT_LARGEST_READ));
        if (got == 0)
            return DOTXSI_OK;
        if (got > 0)
            input->size += (size_t)got;
        else if (errno != EINTR)
            return DOTXSI_IO_ERROR;
    }
    return DOTXSI_TOO_LARGE;
}

static dotxsi_status input_fill(dotxsi_input *input, int descriptor, size_t limit)
{
    uint64_t size = input_known_size(descriptor);

    if (size > limit)
        return DOTXSI_TOO_LARGE;
    if (size >= INPUT_SMALLEST_MAPPED)
        input->data = input_map(descriptor, (size_t)size);
    if (!input->data)
        return input_read(input, descriptor, size ? (size_t)size : INPUT_FIRST_BUFFER, limit);
    input->size = (size_t)size;
    input->mapped = true;
    return DOTXSI_OK;
}

dotxsi_status dotxsi_input_open(dotxsi_input *input, const char *path, size_t max_bytes,
                                const dotxsi_allocator *allocator)
{
    bool limited = max_bytes > 0 && max_bytes < DOTXSI_DEFAULT_MAX_BYTES;
    int descriptor = input_open_descriptor(path);

    *input = (dotxsi_input){.allocator = dotxsi_allocator_or_default(allocator)};
    if (descriptor < 0)
        return DOTXSI_IO_ERROR;
    dotxsi_status status =
        input_fill(input, descriptor, limited ? max_bytes : DOTXSI_DEFAULT_MAX_BYTES);
    int cause = errno;
    if (path)
        (void)close(descriptor);
    if (status != DOTXSI_OK)
        dotxsi_input_close(input);
    errno = cause;
    return status;
}

void dotxsi_input_close(dotxsi_input *input)
{
    if (input->mapped)
        input_unmap(input);
    else if (input->data)
        input->allocator.resize(input->allocator.context, (void *)input->data, 0);
    *input = (dotxsi_input){0};
}
