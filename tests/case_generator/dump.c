/* The expected dump, from the drafts that a case was printed from. */
#include "cases.h"

#include "base/json.h"
#include "base/real_text.h"

typedef struct dumper {
    corpus *cases;
    dotxsi_text *json;
    const dotxsi_block *block;
} dumper;

static void start_item(dotxsi_text *json, const char *name)
{
    if (!strchr("[{", json->items[json->count - 1]))
        dotxsi_text_add_string(json, ",");
    if (name)
        dotxsi_text_format(json, "\"%s\":", name);
}

static void dump_opening(void *context, const char *name, dotxsi_nesting nesting)
{
    const dumper *dump = context;

    start_item(dump->json, name);
    dotxsi_text_add_string(dump->json, nesting == DOTXSI_ARRAY ? "[" : "{");
}

static void dump_closing(void *context, dotxsi_nesting nesting)
{
    const dumper *dump = context;
    dotxsi_text_add_string(dump->json, nesting == DOTXSI_ARRAY ? "]" : "}");
}

static void note_choices(corpus *cases, const dotxsi_block *block, const dotxsi_member *leaf,
                         dotxsi_value value)
{
    const dotxsi_scope scope = {.block = block, .base = block->members};

    for (const dotxsi_constraint *rule = leaf->constraints; rule; rule = rule->next)
        if (rule->enumeration && dotxsi_applies(rule->condition, &scope))
            note_shown(
                cases,
                value.kind <= DOTXSI_VALUE_REAL
                    ? dotxsi_choice_of_number(rule->enumeration, (int64_t)value.number)
                    : dotxsi_choice_of_text(rule->enumeration, value.text, strlen(value.text)));
    note_shown(cases, leaf);
}

static void dump_run(void *context, const dotxsi_run *run)
{
    const dumper *dump = context;

    if (run->is_array)
        dump_opening(context, run->name, DOTXSI_ARRAY);
    for (size_t i = 0; i < run->count; i++) {
        dotxsi_value value = dotxsi_run_value(run, i);
        start_item(dump->json, run->is_array ? NULL : run->name);
        if (value.kind <= DOTXSI_VALUE_REAL)
            dotxsi_text_add_string(dump->json, dotxsi_real(value.number).text);
        else
            dotxsi_text_add_json_string(dump->json, value.text);
        note_choices(dump->cases, dump->block, run->member, value);
    }
    if (run->is_array)
        dump_closing(context, DOTXSI_ARRAY);
}

static void dump_children(dumper *dump, const char *key, const dotxsi_block *parent)
{
    dump_opening(dump, key, DOTXSI_ARRAY);
    DOTXSI_EACH_CHILD (block, parent) {
        dump->block = block;
        note_shown(dump->cases, dotxsi_template_of(block));
        dump_opening(dump, NULL, DOTXSI_RECORD);
        dotxsi_text_format(dump->json, "\"type\":\"%s\",\"name\":\"%s\"", block->type, block->name);
        dump_opening(dump, "members", DOTXSI_RECORD);
        dotxsi_block_visit(block, &(dotxsi_visitor){dump_opening, dump_closing, dump_run, dump});
        dump_closing(dump, DOTXSI_RECORD);
        dump_children(dump, "children", block);
        dump_closing(dump, DOTXSI_RECORD);
    }
    dump_closing(dump, DOTXSI_ARRAY);
}

void add_dump(corpus *cases, dotxsi_text *json)
{
    dotxsi_text_format(json, "{\"version\":\"%s\",\"floatBits\":32", cases->file.version->name);
    dump_children(&(dumper){cases, json, NULL}, "templates", &cases->file.top->block);
    dotxsi_text_add_string(json, "}");
}
