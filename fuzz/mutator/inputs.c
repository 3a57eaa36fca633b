/* Writes AFL++'s dictionary and seeds, from the grammar, into the current folder. */
#include "generate/fill.h"
#include "generate/print.h"
#include "generate/random_scene.h"
#include "generate/setting.h"

#include <stdio.h>

enum {
    SCENE_BYTES = 9000
};

/* What the lexical grammar knows, and the templates do not. */
static const char *const tokens[] = {
    "xof ",        "bin ",       "0064",         "template ", " {\n",      "}\n",      ";,",
    ";;",          ";;,",        ";;;",          "//",        "/*",        "*/",       "\\\"",
    "\r\n",        "e+308",      "-0.0",         "nan",       "-1.#IND00", "1.#INF00", "2147483647",
    "-2147483648", "4294967296", "\xEF\xBB\xBF", "\xFF\xFE",
};

typedef struct input_writer {
    dotxsi_heap heap;
    dotxsi_drafting file;
    dotxsi_text dictionary;
    dotxsi_name_map words;
} input_writer;

static void write_file(input_writer *writer, const char *path, const dotxsi_text *text)
{
    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(text->items, 1, text->count, file) == text->count;

    if (!file || fclose(file) != 0 || !written) {
        perror(path);
        dotxsi_heap_fail(&writer->heap, DOTXSI_IO_ERROR);
    }
}

static void add_word(input_writer *writer, const char *word)
{
    if (!*word || dotxsi_name_map_add(&writer->words, NULL, word, word))
        return;
    dotxsi_text_add_string(&writer->dictionary, "\"");
    for (; *word; word++) {
        if (*word < ' ' || *word > '~' || *word == '"' || *word == '\\')
            dotxsi_text_format(&writer->dictionary, "\\x%02X", (unsigned char)*word);
        else
            dotxsi_text_add(&writer->dictionary, word, 1);
    }
    dotxsi_text_add_string(&writer->dictionary, "\"\n");
}

static void write_dictionary(input_writer *writer)
{
    dotxsi_drafting *file = &writer->file;

    for (size_t i = 0; i < DOTXSI_COUNT_OF(tokens); i++)
        add_word(writer, tokens[i]);
    for (size_t i = 0; i < DOTXSI_VERSION_COUNT; i++)
        add_word(writer, dotxsi_draft_text(file, "xsi %04dtxt 0032", dotxsi_versions[i].number));
    for (const dotxsi_template *template = dotxsi_templates;
         template <dotxsi_templates + DOTXSI_UNKNOWN_TEMPLATE; template ++) {
        add_word(writer, template->name);
        for (const dotxsi_other_name *other = template->other_names; other->name; other++)
            add_word(writer, other->name);
        for (size_t i = 0; template->prefixes[i]; i++)
            add_word(writer, template->prefixes[i]);
    }
    for (size_t i = 0; i < DOTXSI_ENUMERATION_COUNT; i++) {
        const dotxsi_enumeration *enumeration = &dotxsi_enumerations[i];
        for (size_t j = 0; j < enumeration->count; j++)
            if (enumeration->choices[j].text)
                add_word(writer, dotxsi_choice_value(file, &enumeration->choices[j], 0).text);
    }
    write_file(writer, "dotxsi.dict", &writer->dictionary);
}

static bool draft_seed(dotxsi_drafting *file, const dotxsi_setting *setting, void *context)
{
    (void)context;
    return dotxsi_set_up(file, setting) && dotxsi_settle(file, file->top);
}

/* In the newest version that has the template. */
static void write_template_seed(input_writer *writer, unsigned id)
{
    const dotxsi_template *template = &dotxsi_templates[id];
    dotxsi_text text = {.heap = &writer->heap};
    dotxsi_setting setting = {.seed = id, .id = id, .manner = DOTXSI_MANNER_FULL};

    setting.version = template->versions.until ? dotxsi_version_find(template->versions.until)
                                               : &dotxsi_versions[DOTXSI_VERSION_COUNT - 1];
    while (!dotxsi_try_settings(&writer->file, setting, draft_seed, NULL))
        if (setting.version-- == dotxsi_versions)
            dotxsi_heap_fail(&writer->heap, DOTXSI_BAD_ARGUMENT);
    dotxsi_print_file_to(&writer->file, &text);
    write_file(writer, dotxsi_draft_text(&writer->file, "seeds/%s.xsi", template->name), &text);
}

static void write_scene_seed(input_writer *writer, const dotxsi_format_version *version)
{
    dotxsi_text text = {.heap = &writer->heap};

    dotxsi_start_drafting(&writer->file, version, (uint64_t)version->number);
    dotxsi_add_random_scene(&writer->file, DOTXSI_CONTENT_SCENE, SCENE_BYTES);
    dotxsi_print_file_to(&writer->file, &text);
    write_file(writer, dotxsi_draft_text(&writer->file, "seeds/scene-%s.xsi", version->name),
               &text);
}

static void write_inputs(void *context)
{
    input_writer *writer = context;

    writer->file.heap = writer->dictionary.heap = writer->words.heap = &writer->heap;
    for (unsigned id = 0; id < DOTXSI_UNKNOWN_TEMPLATE; id++)
        write_template_seed(writer, id);
    for (size_t i = 0; i < DOTXSI_VERSION_COUNT; i++)
        write_scene_seed(writer, &dotxsi_versions[i]);
    write_dictionary(writer);
}

int main(void)
{
    input_writer writer = {.heap = dotxsi_heap_make(NULL)};
    dotxsi_status status = dotxsi_heap_run(&writer.heap, write_inputs, &writer);

    dotxsi_heap_release(&writer.heap);
    if (status != DOTXSI_OK)
        fprintf(stderr, "the fuzzer's inputs were not written: %s\n", dotxsi_status_text(status));
    return status != DOTXSI_OK;
}
