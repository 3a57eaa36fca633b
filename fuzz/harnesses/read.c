/* Reads and validates, then touches everything through the public API, in invalid files too. */
#include "harness.h"

#include <string.h>

static void check_diagnostics(const dotxsi_doc *doc, const char *data, size_t size)
{
    char newline = memchr(data, '\n', size) ? '\n' : '\r';
    size_t errors = 0, offset = 0, line = 1;

    for (size_t i = 0; i < dotxsi_doc_diagnostic_count(doc); i++) {
        const dotxsi_diagnostic *diagnostic = dotxsi_doc_diagnostic(doc, i);
        REQUIRE(diagnostic->offset >= offset && diagnostic->offset + diagnostic->length <= size);
        for (; offset < diagnostic->offset; offset++)
            line += data[offset] == newline;
        REQUIRE(diagnostic->line == line && diagnostic->column >= 1 &&
                diagnostic->occurrences >= 1);
        REQUIRE(*diagnostic->message);
        fuzz_require_printable(diagnostic->message);
        fuzz_require_printable(diagnostic->path);
        errors += diagnostic->rule->severity == DOTXSI_ERROR;
    }
    REQUIRE((errors == 0) == (dotxsi_doc_verdict(doc) == DOTXSI_VALID));
}

static void check_tree(const dotxsi_doc *doc, size_t size)
{
    size_t previous = 0, comment_count;
    dotxsi_value value;

    for (const dotxsi_block *block = dotxsi_doc_first_block(doc); block;
         block = dotxsi_block_following(block)) {
        const dotxsi_block *parent = dotxsi_block_parent(block);
        REQUIRE(dotxsi_block_offset(block) >= previous &&
                dotxsi_block_offset(block) < dotxsi_block_end(block));
        REQUIRE(dotxsi_block_end(block) <= (parent ? dotxsi_block_end(parent) : size));
        REQUIRE(strlen(dotxsi_block_bare_name(block)) <= strlen(dotxsi_block_name(block)));
        if (dotxsi_doc_verdict(doc) == DOTXSI_VALID)
            REQUIRE(dotxsi_block_is_sound(block) || dotxsi_block_is_raw(block));
        if (dotxsi_block_value(block, "material", &value))
            REQUIRE(value.kind == DOTXSI_VALUE_STRING);
        previous = dotxsi_block_offset(block);
    }
    const dotxsi_comment *comments = dotxsi_doc_comments(doc, &comment_count);
    for (size_t i = 0; i < comment_count; i++)
        REQUIRE(comments[i].offset + strlen(comments[i].text) < size &&
                (!i || comments[i].offset > comments[i - 1].offset));
    (void)fuzz_hash_blocks(doc);
}

void fuzz_one(const char *data, size_t size)
{
    dotxsi_options options = fuzz_options(data, size);
    dotxsi_doc *doc = fuzz_parse(data, size, &options);

    check_diagnostics(doc, data, size);
    check_tree(doc, size);
    options.check_only = true;
    dotxsi_doc *checked = fuzz_parse(data, size, &options);
    fuzz_require_same_diagnostics(doc, checked);
    REQUIRE(!dotxsi_doc_first_block(checked));
    dotxsi_doc_free(checked);
    fuzz_touch_scene(doc);
    for (size_t i = 0; dotxsi_profile_at(i); i++)
        REQUIRE(dotxsi_profile_check(dotxsi_profile_at(i), doc, data, size, "input.xsi", NULL) ==
                DOTXSI_OK);
    check_diagnostics(doc, data, size);
    dotxsi_doc_free(doc);
}
