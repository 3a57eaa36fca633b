/* The grammar compiler: dotxsi-gen OUTPUT_FOLDER GRAMMAR_FILE... */
#include "emit.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct job {
    gen_grammar grammar;
    const char *folder;
    char **files;
} job;

_Noreturn static void fail_on_file(gen_grammar *grammar, const char *path)
{
    gen_fail(grammar, (gen_place){path, 1}, "%s", strerror(errno));
}

static dotxsi_text read_file(gen_grammar *grammar, const char *path)
{
    dotxsi_text text = {.heap = &grammar->heap};
    FILE *file = fopen(path, "rb");
    char buffer[4096];
    size_t size;

    if (!file)
        fail_on_file(grammar, path);
    do {
        size = fread(buffer, 1, sizeof buffer, file);
        dotxsi_text_add(&text, buffer, size);
    } while (size);
    if (ferror(file) | fclose(file))
        fail_on_file(grammar, path);
    return text;
}

static void write_file(gen_grammar *grammar, const char *path, const dotxsi_text *text)
{
    FILE *file = fopen(path, "wb");

    if (!file || (fwrite(text->items, 1, text->count, file) != text->count) | fclose(file))
        fail_on_file(grammar, path);
}

static void compile(void *context)
{
    job *work = context;
    gen_grammar *grammar = &work->grammar;

    for (char **path = work->files; *path; path++) {
        dotxsi_text text = read_file(grammar, *path);
        gen_parse(grammar, *path, text.items, text.count);
    }
    gen_resolve(grammar);
    for (const gen_output *output = gen_outputs; output->path; output++) {
        dotxsi_text text = {.heap = &grammar->heap};
        output->emit(grammar, &text);
        write_file(grammar, gen_format(grammar, "%s/%s", work->folder, output->path), &text);
    }
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        (void)fputs("usage: dotxsi-gen OUTPUT_FOLDER GRAMMAR_FILE...\n", stderr);
        return EXIT_FAILURE;
    }
    job work = {.folder = argv[1], .files = argv + 2};
    gen_grammar_init(&work.grammar);
    dotxsi_status status = dotxsi_heap_run(&work.grammar.heap, compile, &work);
    if (status != DOTXSI_OK)
        (void)fprintf(stderr, "%s\n",
                      status == DOTXSI_NO_MEMORY ? "out of memory" : work.grammar.error);
    dotxsi_heap_release(&work.grammar.heap);
    return status == DOTXSI_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
