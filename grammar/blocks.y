/* How blocks nest.
 *
 * Counts make a block's values context-sensitive, so they never pass through here: the action of
 * `open` reads them, as grammar/templates/ lays them out, and leaves the lexer at the first child
 * or at the closing brace. The tokens arrive with their braces balanced (src/read/braces.c). */
%require "3.6"
%define api.pure full
%define api.prefix {dotxsi_blocks_}
%define api.token.prefix {DOTXSI_BLOCKS_}
%define api.value.type {char}
%expect 0
%param {dotxsi_parser *parser}

%code top {
#include "read/parser.h"

/* The stack comes from the parser's allocator, and the limit on depth from its options. */
#define YYMALLOC(size) dotxsi_parser_allocate(parser, size)
#define YYFREE(block) (void)(block)
#define YYMAXDEPTH (PTRDIFF_MAX / 64)
}

%code {
static int dotxsi_blocks_lex(const char *value, dotxsi_parser *parser)
{
    (void)value;
    switch (dotxsi_parser_next(parser)) {
    case DOTXSI_TOKEN_OPENING:
        return DOTXSI_BLOCKS_OPENING;
    case DOTXSI_TOKEN_CLOSING:
        return '}';
    case DOTXSI_TOKEN_END:
        return DOTXSI_BLOCKS_YYEOF;
    default:
        return DOTXSI_BLOCKS_STRAY;
    }
}

/* The limit on depth comes before a full stack, so every error is a stray value. */
#define dotxsi_blocks_error(parser, message) dotxsi_parser_report_stray(parser)
}

%token OPENING /* a template name, perhaps an instance name, and `{` */
%token STRAY   /* a value that belongs to no block; no rule takes it */

%%

file: blocks ;

blocks:
    %empty
  | blocks block
  | blocks error /* resumes at the next brace */
  ;

block: open blocks '}' { yyerrok; dotxsi_parser_close(parser); } ;

open: OPENING {
        /* A lookahead would have taken the block's first value. */
        if (yychar >= 0)
            dotxsi_parser_fail(parser);
        yyerrok;
        dotxsi_parser_open(parser);
    } ;
