/* Reads a block that fits once more, value by value, to say what is wrong with its spelling. */
#include "read/members.h"

#include <math.h>

/* The first place of one kind of fault in a block, how many there are, and their repairs. */
typedef struct audit_tally {
    size_t count;
    dotxsi_token token;
    const dotxsi_member *leaf;
    const void *value;
    unsigned expected;
    dotxsi_edits edits;
} audit_tally;

typedef struct block_audit {
    dotxsi_reading *reading;
    dotxsi_scanner scanner;
    bool check_separators;
    audit_tally non_finite, spelled_real, against_commas, against_semicolons;
} block_audit;

static void tally(audit_tally *found, const dotxsi_token *token, const dotxsi_member *leaf,
                  unsigned expected)
{
    if (!found->count++) {
        found->token = *token;
        found->leaf = leaf;
        found->expected = expected;
    }
}

static void add_audit_edit(block_audit *audit, audit_tally *found, const char *start,
                           const char *end, const char *text)
{
    dotxsi_reading *reading = audit->reading;

    if (reading->observer)
        DOTXSI_PUSH(reading->scratch, found->edits,
                    (dotxsi_edit){dotxsi_offset_of(reading, start), (size_t)(end - start), text});
}

/* White space and comments among the separators stay as they are. */
static void tally_separator(block_audit *audit, audit_tally *found, const dotxsi_token *token,
                            const dotxsi_member *leaf, unsigned expected)
{
    const char *at = token->end;

    tally(found, token, leaf, expected);
    while (at < token->separator_end && (*at == ',' || *at == ';'))
        at++;
    add_audit_edit(audit, found, token->end, at, dotxsi_separator_text(expected));
    for (bool in_comment = false; at < token->separator_end; at++) {
        in_comment = *at != '\n' && *at != '\r' && (in_comment || *at == '/' || *at == '#');
        if (!in_comment && (*at == ',' || *at == ';'))
            add_audit_edit(audit, found, at, at + 1, "");
    }
}

static void audit_run(void *context, const dotxsi_run *run)
{
    block_audit *audit = context;
    const dotxsi_member *leaf = run->member;
    unsigned comma = leaf->type == DOTXSI_TYPE_REFERENCE ? 0 : DOTXSI_SEPARATOR_COMMA;
    dotxsi_token token;

    for (size_t i = 0; i < run->count; i++) {
        unsigned expected = i + 1 == run->count ? run->after : run->between;
        dotxsi_scan(&audit->scanner, &token);
        if (token.kind == DOTXSI_TOKEN_NUMBER && isnan(token.number)) {
            if (!audit->non_finite.count)
                audit->non_finite.value =
                    (const char *)run->data + i * dotxsi_storage_size((dotxsi_storage)run->storage);
            tally(&audit->non_finite, &token, leaf, 0);
        } else if (token.kind == DOTXSI_TOKEN_NUMBER && !token.spelled_integer &&
                   leaf->type != DOTXSI_TYPE_WHOLE &&
                   dotxsi_run_value(run, i).kind == DOTXSI_VALUE_INTEGER) {
            tally(&audit->spelled_real, &token, leaf, 0);
            if (audit->reading->observer)
                add_audit_edit(audit, &audit->spelled_real, token.start, token.end,
                               dotxsi_phrase(audit->reading, "%lld", (long long)token.number));
        }
        if (!audit->check_separators)
            continue;
        if (token.separator != comma)
            tally_separator(audit, &audit->against_commas, &token, leaf, comma);
        if (!dotxsi_separator_suits(leaf, expected, token.separator))
            tally_separator(audit, &audit->against_semicolons, &token, leaf, expected);
    }
}

static dotxsi_fault fault_of(dotxsi_code code, dotxsi_block *block, const audit_tally *found)
{
    return (dotxsi_fault){
        .code = code,
        .block = block,
        .value = found->value,
        .start = found->token.start,
        .length = (size_t)(found->token.end - found->token.start),
        .more = found->count - 1,
        .mendable = code == DOTXSI_CODE_NON_FINITE_NUMBER ? DOTXSI_NOT_MENDABLE : DOTXSI_MENDABLE,
        .edits = found->edits.items,
        .edit_count = found->edits.count,
    };
}

static void report_separators(block_audit *audit, dotxsi_block *block)
{
    dotxsi_reading *reading = audit->reading;
    size_t commas = audit->against_commas.count, semicolons = audit->against_semicolons.count;
    /* In 1.x a matrix or a list with its last separator wrong is still all commas but one. */
    bool by_commas = reading->doc->version->commas
                         ? commas <= semicolons
                         : dotxsi_template_of(block)->separators == DOTXSI_SEPARATORS_COMMAS;
    const audit_tally *found = by_commas ? &audit->against_commas : &audit->against_semicolons;
    const dotxsi_token *token = &found->token;
    dotxsi_fault fault = fault_of(DOTXSI_CODE_WRONG_SEPARATOR, block, found);

    fault.length = (size_t)(token->separator_end - token->start);
    dotxsi_report(
        reading, &fault, "expected %s after this value of '%s', but found %s",
        found->expected ? dotxsi_phrase(reading, "'%s'", dotxsi_separator_text(found->expected))
                        : "no separator",
        found->leaf->name,
        token->separator ? dotxsi_phrase(reading, "'%s'",
                                         dotxsi_excerpt(reading, token->end, token->separator_end))
                         : "none");
}

void dotxsi_audit_block(dotxsi_reading *reading, dotxsi_block *block)
{
    block_audit audit = {
        .reading = reading,
        .scanner = dotxsi_quiet_scanner(reading, block->body),
        .check_separators =
            !block->styles && dotxsi_template_of(block)->separators != DOTXSI_SEPARATORS_FREE,
    };

    dotxsi_block_visit(block, &(dotxsi_visitor){.run = audit_run, .context = &audit});
    if (audit.non_finite.count) {
        const dotxsi_token *token = &audit.non_finite.token;
        dotxsi_fault fault = fault_of(DOTXSI_CODE_NON_FINITE_NUMBER, block, &audit.non_finite);
        dotxsi_report(reading, &fault, "%s in '%s' of %s is not finite; %s",
                      dotxsi_excerpt(reading, token->start, token->end),
                      audit.non_finite.leaf->name, dotxsi_label(reading, block),
                      dotxsi_is_digit(token->end[-1]) &&
                              !memchr(token->start, '#', (size_t)(token->end - token->start))
                          ? "it is too large for a double"
                          : "the exporter probably divided by zero, as for the normal of a face "
                            "that has no area");
    }
    if (audit.spelled_real.count) {
        const dotxsi_token *token = &audit.spelled_real.token;
        dotxsi_fault fault = fault_of(DOTXSI_CODE_INTEGER_AS_REAL, block, &audit.spelled_real);
        dotxsi_report(reading, &fault, "'%s' is an integer, but is written as %s",
                      audit.spelled_real.leaf->name,
                      dotxsi_excerpt(reading, token->start, token->end));
    }
    if (audit.against_commas.count && audit.against_semicolons.count)
        report_separators(&audit, block);
    dotxsi_heap_free(reading->scratch, audit.spelled_real.edits.items);
    dotxsi_heap_free(reading->scratch, audit.against_commas.edits.items);
    dotxsi_heap_free(reading->scratch, audit.against_semicolons.edits.items);
}
