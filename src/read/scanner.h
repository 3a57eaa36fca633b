/* Tokens. grammar/lexer.re implements this, and is their definition. */
#ifndef DOTXSI_READ_SCANNER_H
#define DOTXSI_READ_SCANNER_H

#include "base/arena.h"
#include "numbers/kernel.h"
#include "schema/schema.h"

typedef enum dotxsi_token_kind {
    /* Values, which take the separators after them. */
    DOTXSI_TOKEN_NUMBER,
    DOTXSI_TOKEN_STRING,
    DOTXSI_TOKEN_REFERENCE,
    DOTXSI_TOKEN_WORD,
    /* The rest. */
    DOTXSI_TOKEN_OPENING,     /* a template name, perhaps an instance name, and `{` */
    DOTXSI_TOKEN_BARE_BRACE,  /* `{` with no word before it */
    DOTXSI_TOKEN_CLOSING,     /* `}` */
    DOTXSI_TOKEN_DECLARATION, /* DirectX's `template Name { ... }` */
    DOTXSI_TOKEN_OPEN_STRING, /* a quote with no other after it; it runs to the end */
    DOTXSI_TOKEN_END
} dotxsi_token_kind;

/* What a template name means. `until` is the last version of an old spelling, or 0. */
typedef struct dotxsi_spelling {
    dotxsi_template_id template_id;
    int until;
} dotxsi_spelling;

typedef struct dotxsi_token {
    dotxsi_token_kind kind;
    const char *start, *end;
    /* A value's separators: their code, and the end of the last (or of the value). */
    unsigned char separator;
    const char *separator_end;
    double number;        /* NaN when it is not finite */
    bool spelled_integer; /* digits only, however many */
    bool escaped;         /* a string in which backslashes escape */
    /* Inside a string's quotes or a reference's braces; an opening's or a word's instance name. */
    const char *text, *text_end;
    /* For an opening or a word: the identifier that it starts with, and what that means. */
    const char *type_end;
    dotxsi_spelling spelling;
} dotxsi_token;

/* What a scanner meets besides tokens, and tells its listener. */
typedef enum dotxsi_oddity {
    DOTXSI_ODD_COMMENT,
    DOTXSI_ODD_HASH_COMMENT,
    DOTXSI_ODD_BLOCK_COMMENT,
    DOTXSI_ODD_SEPARATOR, /* one that follows no value */
    DOTXSI_ODD_NUL,
    DOTXSI_ODD_LENGTH /* a token longer than `max_token`; the listener need not return */
} dotxsi_oddity;

typedef struct dotxsi_scanner {
    const char *begin, *cursor, *limit;
    bool escapes;
    size_t values; /* since the last opening */
    bool among_values;
    const char *no_opening_before; /* keeps a long line of stray words linear */
    /* Without a listener there is no limit on tokens. Text that is scanned again is not told again.
     */
    void (*listener)(struct dotxsi_scanner *scanner, dotxsi_oddity oddity, const char *start,
                     const char *end);
    void *context;
    size_t max_token;
    const char *told_until;
} dotxsi_scanner;

static inline bool dotxsi_is_value(const dotxsi_token *token)
{
    return token->kind <= DOTXSI_TOKEN_WORD;
}

static inline bool dotxsi_is_space(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

/* Moves to the start of the next token. */
void dotxsi_skip_trivia(dotxsi_scanner *scanner);

void dotxsi_scan(dotxsi_scanner *scanner, dotxsi_token *token);

/* A copy of a token's `text`, with its escapes undone. */
const char *dotxsi_token_text(dotxsi_arena *arena, const dotxsi_token *token);

typedef enum dotxsi_header_kind {
    DOTXSI_HEADER_TEXT,
    DOTXSI_HEADER_MISSPELT, /* recognisably that of a text file, but not to the byte */
    DOTXSI_HEADER_BINARY,
    DOTXSI_HEADER_BROKEN,
    DOTXSI_HEADER_DIRECTX,
    DOTXSI_HEADER_UTF16,
    DOTXSI_HEADER_NONE
} dotxsi_header_kind;

typedef struct dotxsi_header {
    dotxsi_header_kind kind;
    int version, float_bits;
    const char *end;
} dotxsi_header;

/* Reads a header at the cursor, without moving it. */
dotxsi_header dotxsi_scan_header(const dotxsi_scanner *scanner);

#endif
