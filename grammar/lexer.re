/* The tokens of dotXSI text. docs/syntax.md says the same in prose.
 *
 * The input has no sentinel and no padding: past its end, the rules see a NUL. */
#include "read/scanner.h"

#include "base/real_text.h"

#include <math.h>
#include <string.h>

/*!re2c
    re2c:api = custom;
    re2c:api:style = free-form;
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYPEEK = "(cursor < limit ? (unsigned char)*cursor : 0)";
    re2c:define:YYSKIP = "++cursor;";
    re2c:define:YYBACKUP = "marker = cursor;";
    re2c:define:YYRESTORE = "cursor = marker;";
    re2c:define:YYLESSTHAN = "cursor >= limit";
    re2c:yyfill:enable = 0;
    re2c:eof = 0;

    space      = [ \t\r\n];
    blank      = [ \t];
    line       = [^\r\n]*;
    digit      = [0-9];
    letter     = [A-Za-z0-9_];
    identifier = [A-Za-z_] letter*;

    sign       = [+-]?;
    exponent   = [eE] sign digit+;
    integer    = sign digit+;
    real       = sign (digit+ ("." digit*)? | "." digit+) exponent?;

    // What C libraries print for infinities and NaNs.
    non_finite = sign ("1.#" ("INF" | "IND" | "QNAN" | "SNAN") "0"* exponent?
                      | 'inf' 'inity'? | 'nan' ("(" [a-z]* ")")?);

    // Any other run of bytes is one stray word. The longest match wins, so `1.2.3` is a word.
    word_byte  = [^ \t\r\n,;{}"/];
    word       = (word_byte | "/" word_byte)+ | "/";

    // Before 3.0 a string ends at the next quote. From then on `\\` and `\"` are escapes, unless
    // a backslash before another byte shows that the writer did not use them.
    plain_string   = ["] [^"]* ["];
    escaped_text   = ([^"\\] | [\\] ["\\])*;
    escaped_string = ["] escaped_text ["];
    raw_string     = ["] escaped_text [\\] [^"\\] [^"]* ["];

    reference = "{" [^{}"\r\n]* "}";
*/

static void tell_listener(dotxsi_scanner *scanner, dotxsi_oddity oddity, const char *start, const char *end)
{
    if (scanner->listener && start >= scanner->told_until) {
        scanner->told_until = start + 1;
        scanner->listener(scanner, oddity, start, end);
    }
}

/* Passes white space and comments; with `token`, also the separators that belong to it. */
static void pass_trivia(dotxsi_scanner *scanner, dotxsi_token *token)
{
    const char *cursor = scanner->cursor, *limit = scanner->limit, *marker = cursor;
    const char *start;

    for (;;) {
        start = cursor;
        /*!re2c
        space+    { continue; }
        "//" line { tell_listener(scanner, DOTXSI_ODD_COMMENT, start, cursor); continue; }
        "#" line  { tell_listener(scanner, DOTXSI_ODD_HASH_COMMENT, start, cursor); continue; }
        "/*" ([^*] | "*"+ [^*/])* ("*"+ "/"?)? {
            tell_listener(scanner, DOTXSI_ODD_BLOCK_COMMENT, start, cursor);
            continue;
        }
        [,;] {
            if (!token) {
                tell_listener(scanner, DOTXSI_ODD_SEPARATOR, start, cursor);
                continue;
            }
            token->separator = token->separator & DOTXSI_SEPARATOR_COMMA
                                   ? DOTXSI_SEPARATOR_IRREGULAR
                                   : dotxsi_end_of_row(token->separator, *start == ';');
            token->separator_end = cursor;
            continue;
        }
        * { break; }
        $ { break; }
        */
    }
    (void)marker;
    scanner->cursor = start;
}

void dotxsi_skip_trivia(dotxsi_scanner *scanner)
{
    pass_trivia(scanner, NULL);
}

static dotxsi_spelling find_template(const char *cursor, const char *end)
{
    /* An identifier holds no NUL, so the one that these rules see is its end. */
    const char *limit = end, *marker = cursor;

    /*!local:re2c
    re2c:eof = -1;
    end = [\x00];
    !include "keywords.re";
    * { return (dotxsi_spelling){DOTXSI_UNKNOWN_TEMPLATE, 0}; }
    */
}

static const char *end_of_identifier(const char *cursor, const char *limit)
{
    const char *start = cursor;

    /*!re2c
    identifier { return cursor; }
    *          { return start; }
    $          { return start; }
    */
}

static void set_trimmed_text(dotxsi_token *token, const char *start, const char *end)
{
    while (start < end && dotxsi_is_space(*start))
        start++;
    while (start < end && dotxsi_is_space(end[-1]))
        end--;
    token->text = start;
    token->text_end = end;
}

/* A word opens a block if `{` comes before any `"` or `}`, on its line or as the next token after
 * that. What lies between is the instance name, in which a `#` starts no comment. */
static void try_opening(dotxsi_scanner *scanner, dotxsi_token *token)
{
    const char *cursor = token->type_end, *limit = scanner->limit, *marker = cursor;

    if (token->start < scanner->no_opening_before)
        return;
    for (const char *name_end = cursor;; name_end = cursor) {
        /*!re2c
        [^{}"/\r\n]+ | "/" { continue; }
        "//" | [{}"\r\n]   { cursor = name_end; break; }
        $                  { break; }
        */
    }
    (void)marker;
    set_trimmed_text(token, token->type_end, cursor);
    if (token->text == token->text_end)
        token->text = token->text_end = token->type_end;
    dotxsi_scanner ahead = {.cursor = cursor, .limit = limit};
    pass_trivia(&ahead, NULL);
    if (ahead.cursor == limit || *ahead.cursor != '{') {
        scanner->no_opening_before = cursor;
        return;
    }
    scanner->cursor = cursor;
    scanner->among_values = false;
    pass_trivia(scanner, NULL);
    token->kind = DOTXSI_TOKEN_OPENING;
    token->end = scanner->cursor + 1;
}

static void classify_word(dotxsi_scanner *scanner, dotxsi_token *token)
{
    static const char declaration[] = "template";

    token->text = token->text_end = token->end;
    token->type_end = end_of_identifier(token->start, token->end);
    token->spelling = find_template(token->start, token->type_end);
    if (token->type_end > token->start)
        try_opening(scanner, token);
    if (token->kind == DOTXSI_TOKEN_OPENING &&
        (size_t)(token->type_end - token->start) == strlen(declaration) &&
        memcmp(token->start, declaration, strlen(declaration)) == 0) {
        const char *brace = token->end;
        while (brace < scanner->limit && *brace != '{' && *brace != '}')
            brace++;
        /* One that is not closed before another block opens is left as an unknown block. */
        if (brace < scanner->limit && *brace == '}') {
            token->kind = DOTXSI_TOKEN_DECLARATION;
            token->end = brace + 1;
        }
    }
}

static dotxsi_token_kind match_escapable_string(dotxsi_token *token, const char *limit)
{
    const char *cursor = token->start, *marker = cursor;

    /*!re2c
    escaped_string { token->end = cursor; token->escaped = true; return DOTXSI_TOKEN_STRING; }
    raw_string     { token->end = cursor; return DOTXSI_TOKEN_STRING; }
    *              { token->end = limit; return DOTXSI_TOKEN_OPEN_STRING; }
    $              { token->end = limit; return DOTXSI_TOKEN_OPEN_STRING; }
    */
}

static dotxsi_token_kind match_token(const dotxsi_scanner *scanner, dotxsi_token *token,
                                     bool *finite)
{
    const char *cursor = token->start, *limit = scanner->limit, *marker = cursor;
    dotxsi_token_kind kind = DOTXSI_TOKEN_NUMBER;

    if (scanner->escapes && cursor < limit && *cursor == '"')
        return match_escapable_string(token, limit);
    do {
        /*!re2c
        integer      { token->spelled_integer = true; break; }
        real         { break; }
        non_finite   { *finite = false; break; }
        word         { kind = DOTXSI_TOKEN_WORD; break; }
        plain_string { kind = DOTXSI_TOKEN_STRING; break; }
        ["]          { kind = DOTXSI_TOKEN_OPEN_STRING; cursor = limit; break; }
        reference    { kind = DOTXSI_TOKEN_REFERENCE; break; }
        "{"          { kind = DOTXSI_TOKEN_BARE_BRACE; break; }
        "}"          { kind = DOTXSI_TOKEN_CLOSING; break; }
        *            { kind = DOTXSI_TOKEN_WORD; break; }
        $            { kind = DOTXSI_TOKEN_END; break; }
        */
    } while (false);
    token->end = cursor;
    return kind;
}

void dotxsi_scan(dotxsi_scanner *scanner, dotxsi_token *token)
{
    bool finite = true;

    pass_trivia(scanner, NULL);
    token->start = token->text = token->text_end = scanner->cursor;
    token->separator = DOTXSI_SEPARATOR_NONE;
    token->spelled_integer = token->escaped = false;
    token->kind = match_token(scanner, token, &finite);
    if (token->kind == DOTXSI_TOKEN_WORD) {
        classify_word(scanner, token);
    } else if (token->kind == DOTXSI_TOKEN_REFERENCE) {
        set_trimmed_text(token, token->start + 1, token->end - 1);
    } else if (token->kind == DOTXSI_TOKEN_STRING) {
        token->text = token->start + 1;
        token->text_end = token->end - 1;
    }
    size_t length = (size_t)(token->end - token->start);
    if (scanner->listener && length > scanner->max_token && token->kind != DOTXSI_TOKEN_OPEN_STRING)
        scanner->listener(scanner, DOTXSI_ODD_LENGTH, token->start, token->end);
    if (token->kind == DOTXSI_TOKEN_NUMBER) {
        double number = finite ? dotxsi_read_real(token->start, length) : (double)NAN;
        token->number = isfinite(number) ? number : (double)NAN;
    } else if (token->kind != DOTXSI_TOKEN_WORD) {
        const char *nul = memchr(token->text, '\0', (size_t)(token->text_end - token->text));
        if (nul)
            tell_listener(scanner, DOTXSI_ODD_NUL, nul, nul + 1);
    }
    scanner->cursor = token->separator_end = token->end;
    if (dotxsi_is_value(token)) {
        scanner->values++;
        pass_trivia(scanner, token);
    } else {
        scanner->values = 0;
        scanner->among_values =
            token->kind == DOTXSI_TOKEN_OPENING || token->kind == DOTXSI_TOKEN_BARE_BRACE;
    }
}

const char *dotxsi_token_text(dotxsi_arena *arena, const dotxsi_token *token)
{
    char *text = dotxsi_arena_text(arena, token->text, (size_t)(token->text_end - token->text));
    char *out = token->escaped ? strchr(text, '\\') : NULL;

    for (const char *in = out; in; in++) {
        in += *in == '\\';
        if (!(*out++ = *in))
            break;
    }
    return text;
}

static int four_digits(const char *digits)
{
    return (int)dotxsi_read_real(digits, 4);
}

dotxsi_header dotxsi_scan_header(const dotxsi_scanner *scanner)
{
    const char *cursor = scanner->cursor, *limit = scanner->limit, *marker = cursor;
    dotxsi_header header = {.float_bits = 32};

    do {
        /*!re2c
        "xsi " digit{4} "txt " ("0032" | "0064")      { header.kind = DOTXSI_HEADER_TEXT; break; }
        'xsi' blank* digit{4} blank* 'txt' blank* digit* { header.kind = DOTXSI_HEADER_MISSPELT;
                                                           break; }
        'xsi ' digit{4} ('bin' | 'com')               { header.kind = DOTXSI_HEADER_BINARY; break; }
        'xsi' [ 0-9]                                  { header.kind = DOTXSI_HEADER_BROKEN; break; }
        'xof '                                        { header.kind = DOTXSI_HEADER_DIRECTX; break; }
        "\xFF\xFE" | "\xFE\xFF" | "\x00"? "x\x00s\x00" { header.kind = DOTXSI_HEADER_UTF16; break; }
        *                                             { header.kind = DOTXSI_HEADER_NONE; break; }
        $                                             { header.kind = DOTXSI_HEADER_NONE; break; }
        */
    } while (false);
    header.end = cursor;
    if (header.kind <= DOTXSI_HEADER_BINARY) {
        const char *digits = scanner->cursor + strlen("xsi");
        while (dotxsi_is_space(*digits))
            digits++;
        header.version = four_digits(digits);
    }
    if (header.kind == DOTXSI_HEADER_TEXT)
        header.float_bits = four_digits(cursor - 4);
    return header;
}
