#include "schema/schema.h"

#include "base/text.h"

#include <string.h>

const dotxsi_member dotxsi_raw_layout = {
    .name = "values",
    .form = DOTXSI_FORM_LEAF,
    .type = DOTXSI_TYPE_ANY,
    .storage = DOTXSI_STORE_VALUE,
    .is_column = true,
    .dimension_count = 1,
    .dimensions = {&(const dotxsi_expression){.op = DOTXSI_OP_REST}},
};

const dotxsi_format_version *dotxsi_version_find(int number)
{
    for (size_t i = 0; i < DOTXSI_VERSION_COUNT; i++)
        if (dotxsi_versions[i].number == number)
            return &dotxsi_versions[i];
    return NULL;
}

const char *dotxsi_format_version_name(int version)
{
    const dotxsi_format_version *found = dotxsi_version_find(version);
    return found ? found->name : NULL;
}

int dotxsi_format_version_from_name(const char *name)
{
    for (size_t i = 0; i < DOTXSI_VERSION_COUNT; i++)
        if (strcmp(dotxsi_versions[i].name, name) == 0)
            return dotxsi_versions[i].number;
    return 0;
}

int dotxsi_format_version_at(size_t index)
{
    return index < DOTXSI_VERSION_COUNT ? dotxsi_versions[index].number : 0;
}

const dotxsi_rule *dotxsi_rule_at(size_t index)
{
    return index < DOTXSI_NO_CODE ? &dotxsi_codes[index].rule : NULL;
}

const dotxsi_rule *dotxsi_rule_find(const char *code)
{
    for (size_t i = 0; i < DOTXSI_NO_CODE; i++)
        if (strcmp(dotxsi_codes[i].rule.code, code) == 0)
            return &dotxsi_codes[i].rule;
    return NULL;
}

bool dotxsi_pattern_matches(const char *pattern, const char *text, size_t length)
{
    size_t at = 0;

    while (at < length && pattern[at] && pattern[at] == text[at] && pattern[at] != '#')
        at++;
    if (pattern[at] == '*')
        return true;
    if (pattern[at] != '#')
        return at == length && !pattern[at];
    size_t digits = at;
    while (digits < length && dotxsi_is_digit(text[digits]))
        digits++;
    return digits == length && digits > at;
}

const dotxsi_choice *dotxsi_choice_of_text(const dotxsi_enumeration *enumeration, const char *text,
                                           size_t length)
{
    for (size_t i = 0; i < enumeration->count; i++)
        if (dotxsi_pattern_matches(enumeration->choices[i].text, text, length))
            return &enumeration->choices[i];
    return NULL;
}

const dotxsi_choice *dotxsi_choice_of_number(const dotxsi_enumeration *enumeration, int64_t number)
{
    for (size_t i = 0; i < enumeration->count; i++)
        if (enumeration->choices[i].number == number)
            return &enumeration->choices[i];
    return NULL;
}

size_t dotxsi_storage_size(dotxsi_storage storage)
{
    static const unsigned char sizes[] = {
        [DOTXSI_STORE_INT64] = sizeof(int64_t),    [DOTXSI_STORE_INT32] = sizeof(int32_t),
        [DOTXSI_STORE_DOUBLE] = sizeof(double),    [DOTXSI_STORE_COORDINATE] = sizeof(double),
        [DOTXSI_STORE_FLOAT] = sizeof(float),      [DOTXSI_STORE_TEXT] = sizeof(const char *),
        [DOTXSI_STORE_WORD] = sizeof(dotxsi_word), [DOTXSI_STORE_VALUE] = sizeof(dotxsi_value),
    };
    return sizes[storage];
}
