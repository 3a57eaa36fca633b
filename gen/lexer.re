/* The tokens of the template language. */
#include "syntax.h"

#include "base/real_text.h"
#include "parser.h"

#include <string.h>

static gen_word *take_word(gen_grammar *grammar, const unsigned char *start,
                           const unsigned char *end)
{
    size_t length = (size_t)(end - start);

    if (length > 1000)
        gen_fail(grammar, grammar->place, "a word or a string is longer than 1000 bytes");
    return gen_new_word(grammar, grammar->place,
                        dotxsi_arena_text(&grammar->arena, (const char *)start, length));
}

static void keep_comment(gen_grammar *grammar, const unsigned char *start)
{
    const char *indentation = (const char *)grammar->line_start;
    const unsigned char *text = start + strlen("///");
    gen_comment comment = {
        .text = take_word(grammar, text + (*text == ' '), grammar->cursor)->text,
        .own_line = indentation + strspn(indentation, " \t") == (const char *)start,
    };

    while (grammar->comments.count < (size_t)grammar->place.line)
        DOTXSI_PUSH(&grammar->heap, grammar->comments, (gen_comment){0});
    DOTXSI_PUSH(&grammar->heap, grammar->comments, comment);
}

int gen_yylex(GEN_YYSTYPE *value, gen_place *place, gen_grammar *grammar)
{
    const unsigned char *marker;

    for (;;) {
        const unsigned char *start = grammar->cursor;
        int token;

        *place = grammar->place;
        /*!re2c
        re2c:api:style = free-form;
        re2c:define:YYCTYPE = "unsigned char";
        re2c:define:YYCURSOR = grammar->cursor;
        re2c:define:YYLIMIT = grammar->limit;
        re2c:define:YYMARKER = marker;
        re2c:yyfill:enable = 0;
        re2c:eof = 0;

        name = [A-Za-z_] [A-Za-z0-9_]*;

        $                    { return GEN_YYEOF; }
        [ \t\r]+             { continue; }
        "\xEF\xBB\xBF"       { grammar->line_start = grammar->cursor; continue; }
        "\n"                 { grammar->place.line++; grammar->line_start = grammar->cursor;
                               continue; }
        "///" [^\r\n\x00]*   { keep_comment(grammar, start); continue; }
        "//" [^\r\n\x00]*    { continue; }

        "also"        { return ALSO; }         "among"       { return AMONG; }
        "as"          { return AS; }           "bare"        { return BARE; }
        "below"       { return BELOW; }        "boxed"       { return BOXED; }
        "by"          { return BY; }           "counted"     { return COUNTED; }
        "distinct"    { return DISTINCT; }     "else"        { return ELSE; }
        "enum"        { return ENUM; }         "escapes"     { return ESCAPES; }
        "exclusive"   { return EXCLUSIVE; }    "expect"      { return EXPECT; }
        "for"         { return FOR; }          "group"       { return GROUP; }
        "grouped"     { return GROUPED; }      "holds"       { return HOLDS; }
        "if"          { return IF; }           "in"          { return IN; }
        "local"       { return LOCAL; }        "loosely"     { return LOOSELY; }
        "named"       { return NAMED; }        "needs"       { return NEEDS; }
        "nonzero"     { return NONZERO; }      "once"        { return ONCE; }
        "open"        { return OPEN; }         "positive"    { return POSITIVE; }
        "prefix"      { return PREFIX; }       "provided"    { return PROVIDED; }
        "refers"      { return REFERS; }       "require"     { return REQUIRE; }
        "rising"      { return RISING; }       "separators"  { return SEPARATORS; }
        "since"       { return SINCE; }        "sorted"      { return SORTED; }
        "tagged"      { return TAGGED; }       "template"    { return TEMPLATE; }
        "tolerate"    { return TOLERATE; }     "unique"      { return UNIQUE; }
        "until"       { return UNTIL; }        "unusually"   { return UNUSUALLY; }
        "use"         { return USE; }          "usually"     { return USUALLY; }
        "version"     { return VERSION; }      "warns"       { return WARNS; }
        "when"        { return WHEN; }         "within"      { return WITHIN; }

        "type"                                      { token = TYPE; goto word; }
        "width"                                     { token = WIDTH; goto word; }
        "error" | "warning" | "note"                { token = SEVERITY; goto word; }
        "confirmed" | "documented" | "unconfirmed"  { token = EVIDENCE; goto word; }
        name                                        { token = NAME; goto word; }
        [a-z] [a-z0-9]* ("-" [a-z] [a-z0-9]*)+      { token = CODE; goto word; }
        [0-9]{1,10} ("." [0-9]+)?                   { token = NUMBER; goto word; }
        name ":" {
            value->word = take_word(grammar, start, grammar->cursor - 1);
            return LABEL;
        }
        ["] [^"\\\x00-\x1F\x7F-\xFF]* ["] {
            value->word = take_word(grammar, start + 1, grammar->cursor - 1);
            return STRING;
        }
        ["] { gen_fail(grammar, *place, "a string must end on its line, and hold only "
                                        "printable ASCII without backslashes"); }

        ".." { return DOTS; }       "&&" { return AND; }        "||" { return OR; }
        "==" { return EQUAL; }      "!=" { return UNEQUAL; }
        "<=" { return AT_MOST; }    ">=" { return AT_LEAST; }
        [-+*/!<>=.,(){}[\]] { return *start; }
        * { gen_fail(grammar, *place, "unexpected byte 0x%02X", *start); }
        */
    word:
        value->word = take_word(grammar, start, grammar->cursor);
        if (token == NUMBER)
            value->word->number = dotxsi_read_real(value->word->text, strlen(value->word->text));
        return token;
    }
}
