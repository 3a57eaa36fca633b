#include <dotxsi/core.h>

const char *dotxsi_version(void)
{
    return DOTXSI_LIBRARY_VERSION;
}

const char *dotxsi_status_text(dotxsi_status status)
{
    static const char *const phrases[] = {
        [DOTXSI_OK] = "success",
        [DOTXSI_NO_MEMORY] = "out of memory",
        [DOTXSI_IO_ERROR] = "input or output failed",
        [DOTXSI_BAD_ARGUMENT] = "an argument is not valid",
        [DOTXSI_NOT_UTF8] = "a name or string is not UTF-8",
        [DOTXSI_INVALID_DOCUMENT] = "the document is not valid",
        [DOTXSI_TOO_LARGE] = "a size limit was exceeded",
    };
    return (size_t)status < sizeof phrases / sizeof *phrases ? phrases[status] : "unknown status";
}
