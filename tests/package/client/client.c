/* Prints a file's diagnostics and its number of blocks. It is both C and C++. */
#ifdef EMBEDDED
#include "dotxsi.h"
#else
#include <dotxsi/dotxsi.h>
#endif

#include <stdio.h>

int main(int argc, char **argv)
{
    dotxsi_doc *doc = NULL;
    int blocks = 0;

    if (argc != 2 || dotxsi_parse_file(argv[1], NULL, &doc) != DOTXSI_OK)
        return 2;
    for (size_t i = 0; i < dotxsi_doc_diagnostic_count(doc); i++)
        printf("%s\n", dotxsi_doc_diagnostic(doc, i)->rule->code);
    for (const dotxsi_block *block = dotxsi_doc_first_block(doc); block;
         block = dotxsi_block_following(block))
        blocks++;
    printf("%d blocks\n", blocks);
    dotxsi_doc_free(doc);
    return 0;
}
