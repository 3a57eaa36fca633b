#include "read/parser.h"

#include <math.h>

void *dotxsi_parser_allocate(dotxsi_parser *parser, size_t size)
{
    return dotxsi_heap_resize(parser->reading->scratch, NULL, size, 1);
}

_Noreturn void dotxsi_parser_fail(dotxsi_parser *parser)
{
    dotxsi_heap_fail(parser->reading->scratch, DOTXSI_NO_MEMORY);
}

/* On the first reading, gives up and returns true. */
static bool needs_plan(dotxsi_parser *parser)
{
    parser->gave_up |= !parser->plan;
    return parser->gave_up;
}

/* Reports the flaws that lie before the token. True when a missing `}` comes first. */
static bool pass_flaws(dotxsi_parser *parser)
{
    size_t offset = dotxsi_offset_of(parser->reading, parser->stream.token.start);

    while (parser->plan && parser->next_flaw < parser->plan->flaws.count) {
        dotxsi_flaw flaw = parser->plan->flaws.items[parser->next_flaw];
        if (flaw.offset > offset)
            break;
        parser->next_flaw++;
        dotxsi_report_flaw(parser, flaw);
        if (flaw.kind == DOTXSI_MISSING_CLOSE && parser->depth)
            return true;
    }
    return false;
}

/* Hands bison a `}` that the file lacks, and keeps the token for later. */
static dotxsi_token_kind supply_closing(dotxsi_parser *parser)
{
    parser->token_waits = true;
    parser->closing_end = dotxsi_offset_of(parser->reading, parser->stream.token.start);
    return DOTXSI_TOKEN_CLOSING;
}

static dotxsi_token_kind meet_end(dotxsi_parser *parser)
{
    bool open_string = parser->stream.token.kind == DOTXSI_TOKEN_OPEN_STRING;

    if ((!parser->depth && !open_string) || needs_plan(parser))
        return DOTXSI_TOKEN_END;
    if (!parser->reading->cut)
        dotxsi_report_early_end(parser);
    return parser->depth ? supply_closing(parser) : DOTXSI_TOKEN_END;
}

dotxsi_token_kind dotxsi_parser_next(dotxsi_parser *parser)
{
    dotxsi_token *token = &parser->stream.token;

    while (!parser->gave_up) {
        if (!parser->token_waits) {
            parser->previous = token->kind;
            dotxsi_scan(&parser->scanner, token);
        }
        parser->token_waits = false;
        if (pass_flaws(parser))
            return supply_closing(parser);
        if (token->kind >= DOTXSI_TOKEN_OPEN_STRING)
            return meet_end(parser);
        if (token->kind == DOTXSI_TOKEN_OPENING)
            return token->kind;
        parser->closing_end = dotxsi_offset_of(parser->reading, token->end);
        if (token->kind == DOTXSI_TOKEN_CLOSING && parser->depth)
            return token->kind;
        if (token->kind == DOTXSI_TOKEN_DECLARATION)
            dotxsi_report_declaration(parser);
        else if (needs_plan(parser))
            break;
        else if (token->kind == DOTXSI_TOKEN_CLOSING)
            dotxsi_report_flaw(parser,
                               (dotxsi_flaw){DOTXSI_SURPLUS_BRACE, parser->closing_end - 1});
        else
            return token->kind == DOTXSI_TOKEN_BARE_BRACE ? DOTXSI_TOKEN_OPENING : token->kind;
    }
    return DOTXSI_TOKEN_END;
}

static dotxsi_block *start_block(dotxsi_parser *parser, const dotxsi_spelling *spelling)
{
    dotxsi_reading *reading = parser->reading;
    const dotxsi_token *token = &parser->stream.token;
    dotxsi_block *block = dotxsi_arena_take(reading->fixed, sizeof *block);
    size_t type_length =
        token->kind == DOTXSI_TOKEN_OPENING ? (size_t)(token->type_end - token->start) : 0;

    *block = (dotxsi_block){
        .name = token->text == token->text_end ? "" : dotxsi_token_text(reading->fixed, token),
        .parent = parser->open,
        .offset = (uint32_t)dotxsi_offset_of(reading, token->start),
        .body = (uint32_t)dotxsi_offset_of(reading, token->end),
        .template_id = spelling->template_id & 0xFFFU,
        .version_index = (unsigned)(reading->doc->version - dotxsi_versions) & 0x3FU,
        .narrow = reading->options.check_only,
    };
    const dotxsi_template *template = dotxsi_template_of(block);
    block->type = template && dotxsi_pattern_matches(template->name, token->start, type_length)
                      ? template->name
                      : dotxsi_arena_text(reading->fixed, token->start, type_length);
    bool follows = parser->last_closed && parser->last_closed->parent == parser->open;
    *(follows ? &parser->last_closed->next : &parser->open->first_child) = block;
    return block;
}

static void start_values(dotxsi_parser *parser, const dotxsi_block *block)
{
    dotxsi_reading *reading = parser->reading;

    parser->scanner.cursor = reading->text + block->body;
    parser->scanner.values = 0;
    parser->scanner.among_values = true;
    parser->scanner.no_opening_before = NULL;
    dotxsi_stream_start(&parser->stream, &parser->scanner, reading->kernel, reading->batch);
}

/* What a lost quote or a lost `{` leaves among the values. */
static bool hints_at_structure(dotxsi_parser *parser, const dotxsi_block *block)
{
    dotxsi_scanner scanner = dotxsi_quiet_scanner(parser->reading, block->body);
    dotxsi_token token;

    do {
        dotxsi_skip_plain_numbers(parser->reading, &scanner);
        dotxsi_scan(&scanner, &token);
        if (token.kind == DOTXSI_TOKEN_WORD || token.kind == DOTXSI_TOKEN_BARE_BRACE ||
            (token.kind == DOTXSI_TOKEN_STRING &&
             memchr(token.start, '\n', (size_t)(token.end - token.start))))
            return true;
    } while (dotxsi_is_value(&token));
    /* Values after a closing brace suggest that it is one too many. */
    bool closed = token.kind == DOTXSI_TOKEN_CLOSING;
    dotxsi_scan(&scanner, &token);
    return closed && dotxsi_is_value(&token);
}

/* A template that is not known may hold anything, but a bare word is never a value. */
static void check_raw_values(dotxsi_parser *parser, dotxsi_block *block)
{
    dotxsi_reading *reading = parser->reading;
    dotxsi_scanner scanner = dotxsi_quiet_scanner(reading, block->body);
    dotxsi_token token;

    if (!parser->stream.saw_non_finite && !hints_at_structure(parser, block))
        return;
    do
        dotxsi_scan(&scanner, &token);
    while (dotxsi_is_value(&token) && token.kind != DOTXSI_TOKEN_WORD &&
           !(token.kind == DOTXSI_TOKEN_NUMBER && isnan(token.number)));
    bool word = token.kind == DOTXSI_TOKEN_WORD;
    if (dotxsi_is_value(&token) && !(word && needs_plan(parser)))
        dotxsi_report(reading,
                      &(dotxsi_fault){.code = word ? DOTXSI_CODE_WRONG_VALUE_TYPE
                                                   : DOTXSI_CODE_NON_FINITE_NUMBER,
                                      .block = block,
                                      .start = token.start,
                                      .length = (size_t)(token.end - token.start)},
                      "%s is not %s", dotxsi_excerpt(reading, token.start, token.end),
                      word ? "a number, a string or a reference" : "finite");
}

/* Makes a reference that the end of the file cuts short count as that end. */
static void note_cut_reference(dotxsi_parser *parser, const dotxsi_block *block)
{
    dotxsi_token *token = &parser->stream.token, next;
    dotxsi_scanner ahead = parser->scanner;

    if (token->kind != DOTXSI_TOKEN_BARE_BRACE || !dotxsi_starts_with_reference(block->template_id))
        return;
    ahead.listener = NULL;
    dotxsi_scan(&ahead, &next);
    if (ahead.cursor == ahead.limit && next.kind != DOTXSI_TOKEN_CLOSING) {
        token->kind = DOTXSI_TOKEN_OPEN_STRING;
        parser->scanner.cursor = token->end = ahead.limit;
    }
}

static void read_values(dotxsi_parser *parser, dotxsi_block *block, const dotxsi_marks *marks)
{
    dotxsi_reading *reading = parser->reading;
    const dotxsi_template *template = dotxsi_template_of(block);
    dotxsi_fit fit;

    if (template) {
        start_values(parser, block);
        dotxsi_read_members(reading, &parser->stream, block, false, &fit);
        if (fit.outcome == DOTXSI_FITS) {
            bool cut = parser->stream.token.kind >= DOTXSI_TOKEN_OPEN_STRING;
            if (!cut && (fit.needs_audit ||
                         (!fit.styles && template->separators != DOTXSI_SEPARATORS_FREE)))
                dotxsi_audit_block(reading, block);
            return;
        }
        dotxsi_arena_rewind(reading->fixed, &marks->fixed);
        dotxsi_arena_rewind(&reading->bulk, &marks->bulk);
    }
    start_values(parser, block);
    dotxsi_read_raw(reading, &parser->stream, block);
    note_cut_reference(parser, block);
    if (parser->stream.token.kind >= DOTXSI_TOKEN_OPEN_STRING)
        return;
    if (template && (parser->plan || !hints_at_structure(parser, block) || !needs_plan(parser)))
        block->raw = !dotxsi_explain_misfit(reading, block, parser->stream.token.start, &fit);
    if (!block->faulty && !parser->gave_up)
        check_raw_values(parser, block);
}

void dotxsi_parser_open(dotxsi_parser *parser)
{
    dotxsi_reading *reading = parser->reading;
    const dotxsi_token *token = &parser->stream.token;
    dotxsi_spelling spelling = token->kind == DOTXSI_TOKEN_OPENING
                                   ? token->spelling
                                   : (dotxsi_spelling){DOTXSI_UNKNOWN_TEMPLATE, 0};
    dotxsi_block *block = parser->open = start_block(parser, &spelling);
    const dotxsi_template *template = dotxsi_template_of(block);
    dotxsi_marks marks = {*reading->fixed, reading->bulk};

    if (++parser->depth > reading->options.max_depth)
        dotxsi_refuse(reading, &(dotxsi_fault){.code = DOTXSI_CODE_LIMIT_EXCEEDED, .block = block},
                      "blocks are nested more than %zu deep, which is the limit (max-depth)",
                      reading->options.max_depth);
    const dotxsi_placement *placement =
        template ? dotxsi_find_placement(template, block->parent->template_id, block) : NULL;
    bool judged = template && (parser->depth == 1 ? !reading->doc->fragment
                                                  : dotxsi_template_of(block->parent) != NULL);
    if (judged && !placement && needs_plan(parser))
        return;
    read_values(parser, block, &marks);
    parser->previous = DOTXSI_TOKEN_OPENING;
    parser->token_waits = true;
    if (!parser->gave_up)
        parser->hooks->opened(parser->hooks->context, block, &spelling, placement, &marks);
}

void dotxsi_parser_close(dotxsi_parser *parser)
{
    dotxsi_block *block = parser->last_closed = parser->open;

    block->end = (uint32_t)parser->closing_end;
    block->cut = parser->reading->cut;
    parser->hooks->closed(parser->hooks->context, block);
    parser->open = block->parent;
    parser->depth--;
}

bool dotxsi_read_blocks(dotxsi_reading *reading, const dotxsi_block_hooks *hooks, dotxsi_plan *plan)
{
    dotxsi_parser parser = {.reading = reading,
                            .hooks = hooks,
                            .open = &reading->doc->root,
                            .scanner = dotxsi_quiet_scanner(reading, 0),
                            .stream.token.kind = DOTXSI_TOKEN_END};

    parser.scanner.listener = dotxsi_hear_oddity;
    parser.scanner.context = &parser;
    parser.scanner.max_token = reading->options.max_token_bytes;
    if (!dotxsi_read_header(reading, &parser.scanner))
        return true;
    size_t start = dotxsi_offset_of(reading, parser.scanner.cursor);
    if (plan->text) {
        parser.plan = plan;
        reading->limit = plan->text + dotxsi_offset_of(reading, reading->limit);
        reading->text = plan->text;
        parser.scanner.begin = parser.scanner.told_until = plan->text;
        parser.scanner.cursor = plan->text + start;
        parser.scanner.limit = reading->limit;
    }
    dotxsi_blocks_parse(&parser);
    if (parser.gave_up)
        *plan = dotxsi_plan_structure(reading, start);
    return !parser.gave_up;
}
