#include "cases.h"

#include "generate/print.h"

const dotxsi_format_version *version_by_preference(size_t index)
{
    static const int first[] = {DOTXSI_VERSION_1_1, DOTXSI_VERSION_3_5, DOTXSI_VERSION_6_0};

    if (index < DOTXSI_COUNT_OF(first))
        return dotxsi_version_find(first[index]);
    index -= DOTXSI_COUNT_OF(first);
    for (size_t i = DOTXSI_VERSION_COUNT; i--;) {
        int number = dotxsi_versions[i].number;
        if (number != first[0] && number != first[1] && number != first[2] && !index--)
            return &dotxsi_versions[i];
    }
    return NULL;
}

const char *choice_name(const dotxsi_choice *choice)
{
    return choice->label ? choice->label : choice->text;
}

const char *parent_name(const dotxsi_placement *placement)
{
    return placement->parent < DOTXSI_TOP ? dotxsi_templates[placement->parent].name : "top";
}

void note_shown(corpus *cases, const void *part)
{
    dotxsi_name_map_add(&cases->shown, part, "", cases);
}

bool is_shown(const corpus *cases, const void *part)
{
    return dotxsi_name_map_find(&cases->shown, part, "");
}

static const char *keep_text(corpus *cases, dotxsi_text *text)
{
    dotxsi_arena_adopt(&cases->arena, text->items);
    return text->items;
}

/* Lower case, since two names must differ on a file system that ignores case. */
static void add_slug(dotxsi_text *slug, const char *words, bool split_words)
{
    for (const char *at = words; *at; at++) {
        char lower = dotxsi_to_lower(*at);
        bool plain = (lower >= 'a' && lower <= 'z') || dotxsi_is_digit(lower) || lower == '.' ||
                     lower == '_';
        bool hump = split_words && lower != *at && at > words && at[-1] >= 'a' && at[-1] <= 'z';
        if ((!plain || hump) && slug->count && slug->items[slug->count - 1] != '-')
            dotxsi_text_add_string(slug, "-");
        if (plain)
            dotxsi_text_add(slug, &lower, 1);
    }
}

static const char *unique_name(corpus *cases, unsigned id, const char *aspect)
{
    dotxsi_text name = {.heap = &cases->heap};

    add_slug(&name, dotxsi_templates[id].name, false);
    add_slug(&name, " ", false);
    add_slug(&name, aspect, true);
    size_t stem = name.count;
    for (int number = 2; dotxsi_name_map_find(&cases->names, NULL, name.items); number++) {
        name.count = stem;
        dotxsi_text_format(&name, "-%d", number);
    }
    dotxsi_name_map_add(&cases->names, NULL, name.items, cases);
    return keep_text(cases, &name);
}

static void add_mark(dotxsi_text *json, const dotxsi_mark *mark)
{
    dotxsi_text_format(json, "{\"code\":\"%s\",\"line\":%zu}", dotxsi_codes[mark->code].rule.code,
                       mark->line);
}

static const char *expected_result(corpus *cases, const char *name, const char *level)
{
    const dotxsi_drafting *file = &cases->file;
    dotxsi_text json = {.heap = &cases->heap};

    /* A valid file can be read, as a list of values, at the lowest level. */
    dotxsi_text_format(&json, "{\"case\":\"%s\",\"level\":\"%s\",\"version\":\"%s\",\"%s\":", name,
                       level ? level : "syntax", file->version->name, level ? "error" : "warnings");
    if (level) {
        add_mark(&json, file->marks.items);
    } else {
        dotxsi_text_add_string(&json, "[");
        for (size_t i = 0; i < file->marks.count; i++) {
            dotxsi_text_add_string(&json, i ? "," : "");
            add_mark(&json, &file->marks.items[i]);
        }
        dotxsi_text_add_string(&json, "],\"dump\":");
        add_dump(cases, &json);
    }
    dotxsi_text_add_string(&json, "}\n");
    return keep_text(cases, &json);
}

void add_case(corpus *cases, const char *topic, unsigned id, const char *aspect, const char *level)
{
    dotxsi_drafting *file = &cases->file;
    bool invalid = file->marks.count && dotxsi_is_error(file->marks.items[0].code);
    dotxsi_text text = {.heap = &cases->heap}, folder = text;
    corpus_case added;

    dotxsi_print_file_to(file, &text);
    added.text = keep_text(cases, &text);
    if (dotxsi_name_map_add(&cases->texts, NULL, added.text, cases))
        return;
    dotxsi_text_format(&folder, "%s/generated-%s", invalid ? "invalid" : "valid", topic);
    added.folder = keep_text(cases, &folder);
    added.name = unique_name(cases, id, aspect);
    added.expected = expected_result(cases, added.name, invalid ? level : NULL);
    DOTXSI_PUSH(&cases->heap, cases->cases, added);
}
