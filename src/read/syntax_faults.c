/* Reports what is wrong between and around the values. */
#include "read/parser.h"

static dotxsi_block *enclosing_block(const dotxsi_parser *parser)
{
    return parser->depth ? parser->open : NULL;
}

static void keep_file_comment(dotxsi_parser *parser, const char *start, const char *end)
{
    dotxsi_reading *reading = parser->reading;
    dotxsi_doc *doc = reading->doc;
    const char *text = start + (*start == '#' ? strlen("#") : strlen("//"));
    bool among_values = parser->scanner.among_values;

    while (end > text && dotxsi_is_space(end[-1]))
        end--;
    /* Not in the arena of the blocks, which is wound back when one does not fit. */
    if (!reading->options.check_only)
        DOTXSI_PUSH(&doc->heap, doc->comments,
                    (dotxsi_comment){
                        .text = dotxsi_arena_text(&doc->arena, text, (size_t)(end - text)),
                        .offset = dotxsi_offset_of(reading, start),
                        .values_before = among_values ? parser->scanner.values : 0,
                        .among_values = among_values,
                        .own_line = dotxsi_indentation(reading->text, start),
                    });
}

void dotxsi_hear_oddity(dotxsi_scanner *scanner, dotxsi_oddity oddity, const char *start,
                        const char *end)
{
    dotxsi_parser *parser = scanner->context;
    dotxsi_reading *reading = parser->reading;
    dotxsi_fault fault = {
        .block = enclosing_block(parser), .start = start, .length = (size_t)(end - start)};
    dotxsi_edit edit = {dotxsi_offset_of(reading, start), 1, "//"};
    const char *message = "a comment should start with //; few readers know #";

    if (oddity == DOTXSI_ODD_COMMENT || oddity == DOTXSI_ODD_HASH_COMMENT)
        keep_file_comment(parser, start, end);
    switch (oddity) {
    case DOTXSI_ODD_COMMENT:
        return;
    case DOTXSI_ODD_HASH_COMMENT:
        fault = dotxsi_mended_by(fault, &edit);
        fault.code = DOTXSI_CODE_HASH_COMMENT;
        break;
    case DOTXSI_ODD_BLOCK_COMMENT:
        edit = dotxsi_deletion(reading, start, end);
        fault = dotxsi_mended_by(fault, &edit);
        fault.mendable = DOTXSI_MENDABLE_LOSSY;
        fault.code = DOTXSI_CODE_BLOCK_COMMENT;
        message = "dotXSI has no /* */ comments; use //";
        break;
    case DOTXSI_ODD_SEPARATOR:
        edit.text = "";
        fault = dotxsi_mended_by(fault, &edit);
        fault.code = DOTXSI_CODE_STRAY_SEPARATOR;
        message = "this separator follows no value";
        break;
    case DOTXSI_ODD_NUL:
        fault.code = DOTXSI_CODE_INVALID_BYTE;
        message = "a name or a string holds a NUL byte; the file is probably damaged";
        break;
    default:
        fault.code = DOTXSI_CODE_LIMIT_EXCEEDED;
        dotxsi_refuse(reading, &fault,
                      "a token has %zu bytes, and the limit is %zu (max-token-bytes)", fault.length,
                      scanner->max_token);
    }
    dotxsi_report(reading, &fault, "%s", message);
}

/* The brace goes on a line of its own, straight after what precedes `place`. */
static dotxsi_edit closing_edit(dotxsi_reading *reading, const dotxsi_block *block,
                                const char *place)
{
    const char *text = reading->lines.text;
    const char *line = dotxsi_new_line_like(reading, reading->text + block->offset);
    size_t offset = dotxsi_offset_of(reading, place), last = offset;

    while (last && dotxsi_is_space(text[last - 1]))
        last--;
    /* Without a line end of its own, it could land in a comment. */
    if (*line == ' ' || (place != reading->limit && !dotxsi_indentation(text, text + offset)))
        return (dotxsi_edit){offset, 0, place == reading->limit ? "\n}" : "} "};
    while (last < offset && (text[last] == ' ' || text[last] == '\t'))
        last++;
    return (dotxsi_edit){last, 0, dotxsi_phrase(reading, "%s}", line)};
}

static void report_missing_close(dotxsi_parser *parser)
{
    dotxsi_reading *reading = parser->reading;
    const dotxsi_token *token = &parser->stream.token;
    dotxsi_block *block = parser->open;
    dotxsi_edit edit = closing_edit(reading, block, token->start);
    const char *end = token->kind == DOTXSI_TOKEN_OPENING ? token->text_end : token->end;
    dotxsi_fault fault = dotxsi_mended_by((dotxsi_fault){.code = DOTXSI_CODE_MISSING_BRACE,
                                                         .block = block,
                                                         .start = token->kind == DOTXSI_TOKEN_END
                                                                      ? reading->text + edit.offset
                                                                      : token->start,
                                                         .length = (size_t)(end - token->start)},
                                          &edit);

    dotxsi_report(
        reading, &fault, "%s, opened on line %zu, is not closed: a '}' is missing %s",
        dotxsi_label(reading, block), dotxsi_line_at(reading, block->offset, NULL),
        token->kind == DOTXSI_TOKEN_END ? "at the end of the file"
        : token->kind == DOTXSI_TOKEN_OPENING
            ? dotxsi_phrase(reading, "before %s", dotxsi_excerpt(reading, token->start, end))
            : "before this brace");
}

void dotxsi_report_flaw(dotxsi_parser *parser, dotxsi_flaw flaw)
{
    dotxsi_reading *reading = parser->reading;
    const char *place = reading->text + flaw.offset;
    dotxsi_edit edit = {flaw.offset, 0, "\""};
    dotxsi_fault fault = dotxsi_mended_by((dotxsi_fault){.code = DOTXSI_CODE_UNTERMINATED_STRING,
                                                         .block = enclosing_block(parser),
                                                         .start = place,
                                                         .length = 1},
                                          &edit);
    const char *message = "a quote of this line's string is missing";

    switch (flaw.kind) {
    case DOTXSI_MISSING_CLOSE:
        if (parser->depth)
            report_missing_close(parser);
        return;
    case DOTXSI_MISSING_OPEN:
        fault.code = DOTXSI_CODE_MISSING_BRACE;
        edit.text = " {";
        message = "a '{' is missing after this template's name";
        break;
    case DOTXSI_MISSING_REFERENCE_OPEN:
        fault.code = DOTXSI_CODE_MISSING_BRACE;
        edit.text = "{";
        message = "a '{' is missing before this name";
        break;
    case DOTXSI_MISSING_REFERENCE_CLOSE:
        fault.code = DOTXSI_CODE_MISSING_BRACE;
        edit.text = "}";
        message = "a '}' is missing after this name";
        break;
    case DOTXSI_SURPLUS_BRACE:
        fault.code = DOTXSI_CODE_SURPLUS_BRACE;
        edit = dotxsi_deletion(reading, place, place + 1);
        /* Values that do not fit may be those of the block whose opening is lost. */
        if (fault.block && fault.block->raw && dotxsi_template_of(fault.block))
            fault.mendable = DOTXSI_NOT_MENDABLE;
        message =
            reading->lines.text[flaw.offset] == '{'
                ? "this '{' follows no template name, and nothing closes it"
                : "this '}' is one too many; its block, or the line that opens it, was deleted";
        break;
    case DOTXSI_ESCAPED_LAST_QUOTE:
        edit.text = "\\";
        message = "this backslash escapes the string's closing quote; write it twice";
        break;
    default:
        break;
    }
    dotxsi_report(reading, &fault, "%s", message);
}

void dotxsi_report_early_end(dotxsi_parser *parser)
{
    dotxsi_reading *reading = parser->reading;
    const dotxsi_token *token = &parser->stream.token;
    bool between_blocks =
        parser->previous == DOTXSI_TOKEN_CLOSING && token->kind == DOTXSI_TOKEN_END;
    dotxsi_fault fault = {.code = DOTXSI_CODE_UNEXPECTED_END,
                          .block = enclosing_block(parser),
                          .start = token->start};
    dotxsi_edits edits = {0};

    if (between_blocks && parser->depth == 1) {
        report_missing_close(parser);
        return;
    }
    reading->cut = true;
    while (token->kind == DOTXSI_TOKEN_END && dotxsi_is_space(fault.start[-1]))
        fault.start--;
    if (!parser->depth) {
        fault = (dotxsi_fault){
            .code = DOTXSI_CODE_UNTERMINATED_STRING, .start = token->start, .length = 1};
        dotxsi_report(reading, &fault, "this string has no closing quote");
        return;
    }
    for (const dotxsi_block *block = parser->open; between_blocks && block->parent;
         block = block->parent)
        DOTXSI_PUSH(reading->scratch, edits, closing_edit(reading, block, token->start));
    if (between_blocks) {
        /* The braces are harmless, but they would hide that the rest of the file is lost. */
        fault.mendable = DOTXSI_MENDABLE_LOSSY;
        fault.edits = edits.items;
        fault.edit_count = edits.count;
    }
    dotxsi_report(
        reading, &fault,
        "the file ends inside %s, opened on line %zu, with %zu block%s still open; it was "
        "probably cut off",
        dotxsi_label(reading, parser->open), dotxsi_line_at(reading, parser->open->offset, NULL),
        parser->depth, dotxsi_plural(parser->depth));
}

void dotxsi_report_declaration(dotxsi_parser *parser)
{
    dotxsi_reading *reading = parser->reading;
    const dotxsi_token *token = &parser->stream.token;
    dotxsi_edit edit = dotxsi_deletion(reading, token->start, token->end);
    dotxsi_fault fault =
        dotxsi_mended_by((dotxsi_fault){.code = DOTXSI_CODE_DIRECTX_DECLARATION,
                                        .block = enclosing_block(parser),
                                        .start = token->start,
                                        .length = (size_t)(token->text_end - token->start)},
                         &edit);

    dotxsi_report(reading, &fault,
                  "this is a DirectX template declaration; dotXSI files do not declare templates");
}

/* A flaw inside the token is reported by itself, and is cause enough. */
static bool holds_next_flaw(const dotxsi_parser *parser, const dotxsi_token *token)
{
    return parser->plan && parser->next_flaw < parser->plan->flaws.count &&
           parser->plan->flaws.items[parser->next_flaw].offset <
               dotxsi_offset_of(parser->reading, token->end);
}

void dotxsi_parser_report_stray(dotxsi_parser *parser)
{
    dotxsi_reading *reading = parser->reading;
    const dotxsi_token *token = &parser->stream.token;
    dotxsi_scanner here = dotxsi_quiet_scanner(reading, dotxsi_offset_of(reading, token->start));
    const char *quote = token->kind == DOTXSI_TOKEN_STRING ? "" : "'";

    /* The first letters of a block that was cut off are part of that fault. */
    if (parser->gave_up || (parser->depth && parser->scanner.cursor == reading->limit) ||
        holds_next_flaw(parser, token))
        return;
    dotxsi_fault fault = {.code = DOTXSI_CODE_STRAY_VALUE,
                          .block = enclosing_block(parser),
                          .start = token->start,
                          .length = (size_t)(token->end - token->start)};
    if (dotxsi_scan_header(&here).kind == DOTXSI_HEADER_TEXT)
        dotxsi_report(reading, &fault,
                      "this is a second header; if two files were joined, delete it");
    else
        dotxsi_report(reading, &fault, "%s%s%s stands %s", quote,
                      dotxsi_excerpt(reading, token->start, token->end), quote,
                      parser->depth ? "after a child block, but a block's values all come first"
                                    : "outside any block");
}
