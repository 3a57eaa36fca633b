/* What validation found. */
#ifndef DOTXSI_DIAGNOSTICS_H
#define DOTXSI_DIAGNOSTICS_H

#include <dotxsi/document.h>

typedef enum dotxsi_severity {
    DOTXSI_NOTE,    /* worth knowing, never a failure */
    DOTXSI_WARNING, /* readable, but against the format or probably not what was meant */
    DOTXSI_ERROR    /* unreadable, contradictory, or pointing at something that is not there */
} dotxsi_severity;

/* "note", "warning" or "error". Static storage. */
DOTXSI_API const char *dotxsi_severity_name(dotxsi_severity severity);

/* One kind of fault. Rules have static storage, so they can be compared by address. */
typedef struct dotxsi_rule {
    const char *code; /* stable, such as "index-out-of-range" */
    dotxsi_severity severity;
    const char *summary;     /* one sentence */
    const char *explanation; /* causes and remedies; paragraphs are separated by "\n\n" */
} dotxsi_rule;

/* The format's rules, by code or one after another; NULL when there is no such rule. */
DOTXSI_API const dotxsi_rule *dotxsi_rule_find(const char *code);
DOTXSI_API const dotxsi_rule *dotxsi_rule_at(size_t index);

typedef enum dotxsi_mendable {
    DOTXSI_NOT_MENDABLE,
    DOTXSI_MENDABLE,      /* it has one sensible repair, which loses nothing */
    DOTXSI_MENDABLE_LOSSY /* the repair drops or changes data */
} dotxsi_mendable;

/* `path` and `message` are valid UTF-8 and safe to print: control codes, and bytes of the file
 * that are not UTF-8, appear as \xNN. */
typedef struct dotxsi_diagnostic {
    const dotxsi_rule *rule;
    size_t offset, length; /* bytes of the input */
    size_t line, column;   /* from 1; the column counts bytes */
    size_t occurrences;    /* a fault repeated through a block is listed once */
    const char *path;      /* the enclosing blocks, outermost first, joined by " > " */
    const char *message;   /* what was found, what was expected, and the likely cause */
    dotxsi_mendable mendable;
} dotxsi_diagnostic;

/* The listed diagnostics, in file order. dotxsi_doc_diagnostic gives NULL past the last. */
DOTXSI_API size_t dotxsi_doc_diagnostic_count(const dotxsi_doc *doc);
DOTXSI_API const dotxsi_diagnostic *dotxsi_doc_diagnostic(const dotxsi_doc *doc, size_t index);

/* How many diagnostics of a severity were found, listed or not. */
DOTXSI_API size_t dotxsi_doc_diagnostic_total(const dotxsi_doc *doc, dotxsi_severity severity);

/* True when more were found than are listed. Errors are listed in preference to the rest. */
DOTXSI_API bool dotxsi_doc_truncated(const dotxsi_doc *doc);

/* A fault that the caller's own check found, such as a demand of one game. */
typedef struct dotxsi_finding {
    const dotxsi_rule *rule;   /* must outlive the document */
    const dotxsi_block *block; /* NULL for the file as a whole */
    const char *message;       /* any bytes; it is copied */
} dotxsi_finding;

/* Adds findings to the diagnostics, where they count towards the verdict but leave their blocks
 * sound. `data` and `size` are the bytes that were parsed. Of `options`, which may be NULL, the
 * ignored codes apply. Earlier diagnostic pointers become invalid. Fails with DOTXSI_NO_MEMORY. */
DOTXSI_API dotxsi_status dotxsi_doc_add_findings(dotxsi_doc *doc, const void *data, size_t size,
                                                 const dotxsi_options *options,
                                                 const dotxsi_finding *findings, size_t count);

#endif
