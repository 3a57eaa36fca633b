/* A repair says truly what is left, never spoils a valid file, and is complete after one run. */
#include "harness.h"

#include <string.h>

static dotxsi_repair *repair_of(const char *data, size_t size, const dotxsi_options *options,
                                bool lossy)
{
    dotxsi_repair *repair = NULL;

    REQUIRE(dotxsi_fix(data, size, options, lossy, &repair) == DOTXSI_OK);
    for (size_t i = 0; i < repair->change_count; i++) {
        REQUIRE(repair->changes[i].line >= 1 && (lossy || !repair->changes[i].lossy));
        fuzz_require_printable(repair->changes[i].description);
    }
    return repair;
}

static void check_repair(const char *data, size_t size, const dotxsi_doc *before, bool lossy)
{
    dotxsi_options options = fuzz_options(data, size);
    dotxsi_repair *repair = repair_of(data, size, &options, lossy);
    dotxsi_doc *after = fuzz_parse(repair->text, repair->size, &options);

    fuzz_require_same_diagnostics(repair->doc, after);
    REQUIRE(repair->change_count ||
            (repair->size == size && memcmp(repair->text, data, size) == 0));
    REQUIRE(dotxsi_doc_diagnostic_count(before) || !repair->change_count);
    REQUIRE(dotxsi_doc_verdict(before) != DOTXSI_VALID ||
            dotxsi_doc_verdict(after) == DOTXSI_VALID);
    dotxsi_repair *again = repair_of(repair->text, repair->size, &options, lossy);
    REQUIRE(again->change_count == 0);
    dotxsi_repair_free(again);
    dotxsi_doc_free(after);
    dotxsi_repair_free(repair);
}

void fuzz_one(const char *data, size_t size)
{
    dotxsi_options options = fuzz_options(data, size);
    dotxsi_doc *doc = fuzz_parse(data, size, &options);

    check_repair(data, size, doc, false);
    check_repair(data, size, doc, true);
    dotxsi_doc_free(doc);
}
