#include "write/printer.h"

typedef struct print_job {
    dotxsi_printer *printer;
    void (*work)(void *context);
    void *context;
} print_job;

void dotxsi_printer_flush(dotxsi_printer *printer)
{
    dotxsi_text *text = &printer->text;

    if (!printer->sink->write(printer->sink->context, text->items, text->count))
        dotxsi_heap_fail(&printer->heap, DOTXSI_IO_ERROR);
    text->count = 0;
}

static void run_print_job(void *context)
{
    const print_job *job = context;
    dotxsi_printer *printer = job->printer;

    DOTXSI_RESERVE(&printer->heap, printer->text, DOTXSI_PRINTER_BUFFER + DOTXSI_PRINTER_ROOM);
    job->work(job->context);
    dotxsi_printer_flush(printer);
}

dotxsi_status dotxsi_print(dotxsi_printer *printer, const dotxsi_doc *doc, const dotxsi_sink *sink,
                           void (*work)(void *context), void *context)
{
    *printer =
        (dotxsi_printer){dotxsi_heap_make(&doc->heap.allocator), {.heap = &printer->heap}, sink};
    dotxsi_status status =
        dotxsi_heap_run(&printer->heap, run_print_job, &(print_job){printer, work, context});
    dotxsi_heap_release(&printer->heap);
    return status;
}

void dotxsi_walk_tree(const dotxsi_doc *doc, void (*enter)(void *context, const dotxsi_block *),
                      void (*leave)(void *context, const dotxsi_block *), void *context)
{
    for (const dotxsi_block *block = doc->root.first_child; block;) {
        enter(context, block);
        if (block->first_child) {
            block = block->first_child;
            continue;
        }
        leave(context, block);
        while (!block->next && block->parent != &doc->root)
            leave(context, block = block->parent);
        block = block->next;
    }
}

bool dotxsi_has_table(const dotxsi_member *members, const char *name)
{
    for (const dotxsi_member *member = members; member; member = member->next)
        if (member->form == DOTXSI_FORM_TABLE ? strcmp(member->name, name) == 0
                                              : dotxsi_has_table(member->first, name))
            return true;
    return false;
}
