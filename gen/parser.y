/* The syntax of the template language. docs/template-language.md says what it means. */
%require "3.6"
%define api.pure full
%define api.prefix {gen_yy}
%define api.location.type {gen_place}
%define parse.error detailed
%locations
%expect 0
%param {gen_grammar *grammar}

%code requires {
#include "syntax.h"
}

%code provides {
int gen_yylex(GEN_YYSTYPE *value, gen_place *place, gen_grammar *grammar);
}

%code {
/* The stack never grows, so a failure that jumps out of the parser leaves nothing behind. */
#define YYINITDEPTH 400
#define YYMAXDEPTH 400
#define YYMALLOC(size) dotxsi_arena_take(&grammar->arena, size)
#define YYFREE(block) (void)(block)
#define YYLLOC_DEFAULT(current, symbols, count) ((current) = YYRHSLOC(symbols, (count) ? 1 : 0))
#define NEW(...) GEN_NEW(grammar, __VA_ARGS__)
#define OPERATION(op, left, right) gen_new_operation(grammar, op, left, right)
#define CONSTRAINT(at, kind, code) gen_new_constraint(grammar, at, kind, code)

static void gen_yyerror(const gen_place *place, gen_grammar *grammar, const char *message)
{
    gen_fail(grammar, *place, "%s", message);
}
}

%union {
    gen_word *word;
    gen_expression *expression;
    gen_member *member;
    gen_constraint *constraint;
    gen_choice *choice;
    const char *text;
    bool flag;
}

%token <word> NAME "a name" LABEL "a member's name and colon" NUMBER "a number" STRING "a string"
%token <word> CODE "a diagnostic code" SEVERITY "a severity" TYPE "type" WIDTH "width"
%token <word> EVIDENCE "confirmed, documented or unconfirmed"
%token ALSO "also" AMONG "among" AS "as" BARE "bare" BELOW "below" BOXED "boxed" BY "by"
%token COUNTED "counted" DISTINCT "distinct" ELSE "else" ENUM "enum" ESCAPES "escapes"
%token EXCLUSIVE "exclusive" EXPECT "expect" FOR "for" GROUP "group" GROUPED "grouped"
%token HOLDS "holds" IF "if" IN "in" LOCAL "local" LOOSELY "loosely" NAMED "named" NEEDS "needs"
%token NONZERO "nonzero" ONCE "once" OPEN "open" POSITIVE "positive" PREFIX "prefix"
%token PROVIDED "provided" REFERS "refers" REQUIRE "require" RISING "rising"
%token SEPARATORS "separators" SINCE "since" SORTED "sorted" TAGGED "tagged" TEMPLATE "template"
%token TOLERATE "tolerate" UNIQUE "unique" UNTIL "until" UNUSUALLY "unusually" USE "use"
%token USUALLY "usually" VERSION "version" WARNS "warns" WHEN "when" WITHIN "within"
%token DOTS ".." AND "&&" OR "||" EQUAL "==" UNEQUAL "!=" AT_MOST "<=" AT_LEAST ">="

%type <word> name names strings numbers number bound else_code as provided
%type <expression> expression when
%type <member> body members member leaf
%type <constraint> constraint
%type <choice> choices choice
%type <text> spelling
%type <flag> escapes grouped open unusually

%left "||"
%left "&&"
%nonassoc "==" "!=" '<' "<=" '>' ">="
%left '+' '-'
%left '*' '/'
%precedence '!'

%%

file: %empty | file definition ;

definition:
    "version" NUMBER '=' NUMBER NAME escapes  { gen_add_version(grammar, $2, $4, $5, $6); }
  | SEVERITY CODE grouped                     { gen_add_code(grammar, $1, $2, $3); }
  | "type" NAME '=' leaf                      { gen_define(grammar, GEN_TYPE, $2, $4); }
  | open "enum" NAME '{' choices '}'          { gen_add_enum(grammar, $3, $1, $5); }
  | "group" NAME body                         { gen_add_group(grammar, $2, $3); }
  | "template" NAME { gen_add_template(grammar, $2); }
    clauses body                              { grammar->template->source = $5; }
  ;

escapes: %empty { $$ = false; } | "escapes" { $$ = true; } ;
grouped: %empty { $$ = false; } | "grouped" { $$ = true; } ;
open:    %empty { $$ = false; } | "open"    { $$ = true; } ;

/* Enumerations */

choices:
    choice traits                             { $$ = $1; }
  | choices ',' choice traits                 { GEN_APPEND(gen_choice, $1, $3); $$ = $1; }
  ;

choice:
    STRING                                    { $$ = gen_new_choice(grammar, $1, NULL, $1); }
  | STRING NAME                               { $$ = gen_new_choice(grammar, $1, NULL, $2); }
  | number NAME                               { $$ = gen_new_choice(grammar, NULL, $1, $2); }
  ;

traits:
    %empty
  | traits "width" NUMBER                     { grammar->choice->width = $3->number; }
  | traits "since" NUMBER                     { grammar->choice->versions.since_name = $3; }
  | traits "until" NUMBER                     { grammar->choice->versions.until_name = $3; }
  | traits "holds" NAME                       { grammar->choice->holds_name = $3; }
  | traits "warns" CODE                       { grammar->choice->warning = $3; }
  ;

/* What precedes a template's members */

clauses: %empty | clauses clause ;

clause:
    "since" NUMBER                            { grammar->template->versions.since_name = $2; }
  | "until" NUMBER                            { grammar->template->versions.until_name = $2; }
  | EVIDENCE                                  { grammar->template->evidence = $1->text; }
  | "tagged"                                  { grammar->template->tagged = true; }
  | "warns" CODE                              { grammar->template->warning = $2; }
  | "separators" NAME                         { grammar->template->separators = $2; }
  | "also" NAME                               { gen_add_spelling(grammar, $2, NULL); }
  | "also" NAME '(' "until" NUMBER ')'        { gen_add_spelling(grammar, $2, $5); }
  | "prefix" strings                          { grammar->template->prefixes = $2; }
  | "local"                                   { grammar->template->local = true; }
  | "named" else_code                         { gen_demand_name(grammar, @1, $2); }
  | "unique" as when else_code                { gen_demand_unique(grammar, @1, $2, $3, $4); }
  | "needs" names else_code                   { gen_add_need(grammar, $2, $3); }
  | unusually "in" names { gen_add_placement(grammar, $3, $1); }
    quantity when                             { grammar->placement->condition = $6; }
  ;

unusually: %empty { $$ = false; } | "unusually" { $$ = true; } ;

quantity:
    %empty
  | "once" as else_code                       { gen_limit_placement(grammar, @1, $2, $3); }
  | "counted" "by" name                       { grammar->placement->counter = $3; }
  ;

/* Members */

body: '{' members '}'                         { $$ = $2; } ;

members:
    %empty                                    { $$ = NULL; }
  | members member                            { GEN_APPEND(gen_member, $1, $2); $$ = $1; }
  ;

member:
    LABEL leaf                                { $$ = gen_name_member(grammar, $2, $1); }
  | LABEL body '[' expression ']'             { $$ = gen_new_rows(grammar, $1, $2, $4); }
  | "use" NAME            { $$ = NEW(gen_member, .place = @1, .form = GEN_USE, .name = $2->text); }
  | "if" expression body                      { $$ = gen_new_branch(grammar, $2, $3, NULL); }
  | "if" expression body "else" body          { $$ = gen_new_branch(grammar, $2, $3, $5); }
  | "require" expression else_code STRING
                                { $$ = gen_new_check(grammar, $2, $3, "inconsistent-values", $4); }
  | "expect" expression else_code STRING
                                { $$ = gen_new_check(grammar, $2, $3, "unusual-value", $4); }
  ;

leaf:
    NAME { grammar->member = NEW(gen_member, .place = @1, .type_name = $1->text); }
    dimensions qualities                      { $$ = grammar->member; }
  ;

dimensions:
    %empty
  | '(' expression ')'                        { gen_add_tuple(grammar, $2); }
  | dimensions '[' expression ']'             { gen_add_dimension(grammar, $3); }
  | dimensions '[' '*' ']'
                { gen_add_dimension(grammar, NEW(gen_expression, .op = "REST", .place = @3)); }
  ;

qualities: %empty | qualities quality ;

quality:
    constraint when else_code                 { gen_add_constraint(grammar, $1, $2, $3); }
  | "boxed"                                   { grammar->member->boxed = true; }
  | "tolerate" STRING "for" STRING            { gen_add_tolerance(grammar, $2, $4); }
  | '=' number                                { grammar->member->defaults = $2; }
  | '=' '[' numbers ']'                       { grammar->member->defaults = $3; }
  | '=' STRING        { grammar->member->defaults = $2; grammar->member->text_default = true; }
  ;

constraint:
    "within" bound ".." bound   { $$ = gen_new_range(grammar, @1, $2, $4, "value-out-of-range"); }
  | "usually" bound ".." bound  { $$ = gen_new_range(grammar, @1, $2, $4, "unusual-value"); }
  | "below" expression          { $$ = CONSTRAINT(@1, "BELOW", "index-out-of-range"); $$->bound = $2; }
  | "positive"                  { $$ = CONSTRAINT(@1, "POSITIVE", "unusual-value"); }
  | "nonzero"                   { $$ = CONSTRAINT(@1, "NONZERO", "unusual-value"); }
  | "sorted"                    { $$ = CONSTRAINT(@1, "SORTED", "inconsistent-values"); }
  | "rising"                    { $$ = CONSTRAINT(@1, "RISING", "unusual-value"); }
  | "distinct"                  { $$ = CONSTRAINT(@1, "DISTINCT", "repeated-value"); }
  | "exclusive"                 { $$ = CONSTRAINT(@1, "EXCLUSIVE", "repeated-value"); }
  | "among" NAME                { $$ = CONSTRAINT(@1, "AMONG", "unknown-enum-value"); $$->names = $2; }
  | "refers" spelling names provided
                                { $$ = CONSTRAINT(@1, "REFERS", "undefined-reference");
                                  $$->spelling = $2; $$->names = $3; $$->provided = $4; }
  ;

spelling: %empty { $$ = "WHOLE"; } | "bare" { $$ = "BARE"; } | "loosely" { $$ = "LOOSE"; } ;

/* Expressions */

expression:
    NUMBER              { $$ = NEW(gen_expression, .op = "NUMBER", .place = @1, .number = $1->number); }
  | STRING                          { $$ = gen_new_term(grammar, "TEXT", $1, NULL); }
  | name                            { $$ = gen_new_term(grammar, "NAME", $1, NULL); }
  | name '.' name   { $$ = gen_new_term(grammar, "DOTTED", $1, gen_new_term(grammar, "NAME", $3, NULL)); }
  | name '(' expression ')'         { $$ = gen_new_term(grammar, "CALL", $1, $3); }
  | "since" NUMBER                  { $$ = gen_new_term(grammar, "SINCE", $2, NULL); }
  | '(' expression ')'              { $$ = $2; }
  | '!' expression                  { $$ = OPERATION("NOT", $2, NULL); }
  | expression "||" expression      { $$ = OPERATION("OR", $1, $3); }
  | expression "&&" expression      { $$ = OPERATION("AND", $1, $3); }
  | expression "==" expression      { $$ = OPERATION("EQUAL", $1, $3); }
  | expression "!=" expression      { $$ = OPERATION("NOT", OPERATION("EQUAL", $1, $3), NULL); }
  | expression '<' expression       { $$ = OPERATION("LESS", $1, $3); }
  | expression '>' expression       { $$ = OPERATION("MORE_THAN", $1, $3); }
  | expression "<=" expression      { $$ = OPERATION("AT_MOST", $1, $3); }
  | expression ">=" expression      { $$ = OPERATION("AT_LEAST", $1, $3); }
  | expression '+' expression       { $$ = OPERATION("ADD", $1, $3); }
  | expression '-' expression       { $$ = OPERATION("SUBTRACT", $1, $3); }
  | expression '*' expression       { $$ = OPERATION("MULTIPLY", $1, $3); }
  | expression '/' expression       { $$ = OPERATION("DIVIDE", $1, $3); }
  ;

/* Small parts */

name:      NAME | "type" | "width" ;
names:     NAME   | names ',' NAME            { GEN_APPEND(gen_word, $1, $3); $$ = $1; } ;
strings:   STRING | strings ',' STRING        { GEN_APPEND(gen_word, $1, $3); $$ = $1; } ;
numbers:   number | numbers ',' number        { GEN_APPEND(gen_word, $1, $3); $$ = $1; } ;
number:    NUMBER | '-' NUMBER                { $$ = $2; $$->number = -$2->number; } ;
bound:     %empty { $$ = NULL; } | number ;
as:        %empty { $$ = NULL; } | "as" NAME          { $$ = $2; } ;
when:      %empty { $$ = NULL; } | "when" expression  { $$ = $2; } ;
else_code: %empty { $$ = NULL; } | "else" CODE        { $$ = $2; } ;
provided:  %empty { $$ = NULL; } | "provided" NAME    { $$ = $2; } ;

%%

void gen_parse(gen_grammar *grammar, const char *file, const char *text, size_t size)
{
    gen_start_file(grammar, file, text, size);
    gen_yyparse(grammar);
    gen_attach_comments(grammar);
}
