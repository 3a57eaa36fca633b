/* A document's text or dump, gathered in memory. */
#ifndef TESTS_SUPPORT_WRITTEN_H
#define TESTS_SUPPORT_WRITTEN_H

#include <dotxsi/write.h>

typedef dotxsi_status document_writer(const dotxsi_doc *doc, const dotxsi_sink *sink);

/* What dotxsi_write or dotxsi_dump gives, which must succeed. The caller frees it. */
char *written_by(document_writer *writer, const dotxsi_doc *doc);

/* A sink that takes as many calls as *calls_left says, and then fails. */
dotxsi_sink failing_sink(size_t *calls_left);

#endif
