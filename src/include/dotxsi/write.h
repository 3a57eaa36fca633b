/* A document as dotXSI text or as JSON. Both stream through a small buffer, which comes from the
 * document's allocator. */
#ifndef DOTXSI_WRITE_H
#define DOTXSI_WRITE_H

#include <dotxsi/document.h>

/* Writes canonical text in the document's version, with its comments (docs/writing.md). A valid
 * document reads back with the same values, bit for bit. Of an invalid one, only what was read is
 * written. Fails with DOTXSI_NO_MEMORY or DOTXSI_IO_ERROR; or, before writing anything, with
 * DOTXSI_INVALID_DOCUMENT when it is unsupported or has no version. */
DOTXSI_API dotxsi_status dotxsi_write(const dotxsi_doc *doc, const dotxsi_sink *sink);

/* Writes canonical JSON (docs/dump.md), whatever the verdict. Fails with DOTXSI_NO_MEMORY or
 * DOTXSI_IO_ERROR; or, before writing anything, with DOTXSI_NOT_UTF8. */
DOTXSI_API dotxsi_status dotxsi_dump(const dotxsi_doc *doc, const dotxsi_sink *sink);

#endif
