/* Builds the tree of blocks. grammar/blocks.y drives it. */
#ifndef DOTXSI_READ_PARSER_H
#define DOTXSI_READ_PARSER_H

#include "read/members.h"
#include "read/structure.h"

/* Rules run as the blocks arrive, while their values are still in the cache. */
typedef struct dotxsi_block_hooks {
    /* The members have been read. `placement` is NULL for a block that cannot stand there. */
    void (*opened)(void *context, dotxsi_block *block, const dotxsi_spelling *spelling,
                   const dotxsi_placement *placement, const dotxsi_marks *marks);
    void (*closed)(void *context, dotxsi_block *block);
    void *context;
} dotxsi_block_hooks;

typedef struct dotxsi_parser {
    dotxsi_reading *reading;
    const dotxsi_block_hooks *hooks;
    dotxsi_scanner scanner;
    dotxsi_stream stream; /* its token is the parser's too */
    bool token_waits;     /* it has been scanned, but not yet handed to bison */
    dotxsi_token_kind previous;
    dotxsi_block *open, *last_closed;
    size_t depth, closing_end;
    /* NULL on the first reading, which gives up at the first sign of a flaw in the structure. */
    const dotxsi_plan *plan;
    size_t next_flaw;
    bool gave_up;
} dotxsi_parser;

/* Reads the whole text into the reading's document. False if it must be read again, into a fresh
 * document, with the plan that is then in *plan. `plan->text` is NULL on the first reading. */
bool dotxsi_read_blocks(dotxsi_reading *reading, const dotxsi_block_hooks *hooks,
                        dotxsi_plan *plan);

/* Sets the document's version and moves past the header. False if nothing can be read. */
bool dotxsi_read_header(dotxsi_reading *reading, dotxsi_scanner *scanner);

/* For blocks.y. */
int dotxsi_blocks_parse(dotxsi_parser *parser);
dotxsi_token_kind dotxsi_parser_next(dotxsi_parser *parser);
void dotxsi_parser_open(dotxsi_parser *parser);
void dotxsi_parser_close(dotxsi_parser *parser);
void dotxsi_parser_report_stray(dotxsi_parser *parser);
void *dotxsi_parser_allocate(dotxsi_parser *parser, size_t size);
_Noreturn void dotxsi_parser_fail(dotxsi_parser *parser);

/* The messages for what is wrong between and around the values (syntax_faults.c). */
void dotxsi_hear_oddity(dotxsi_scanner *scanner, dotxsi_oddity oddity, const char *start,
                        const char *end);
void dotxsi_report_flaw(dotxsi_parser *parser, dotxsi_flaw flaw);
void dotxsi_report_early_end(dotxsi_parser *parser);
void dotxsi_report_declaration(dotxsi_parser *parser);

#endif
