/* A reader with a planted bug, to try docs/fuzzing.md on. It prints the triangles of a 1.x file.
 * It checks every count and index against the file, but not against its own buffer for a face. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_BYTES = 1 << 20,
    MOST_CORNERS = 8
};

static long next_number(char **cursor)
{
    char *start = *cursor + strspn(*cursor, " \t\r\n,;");
    double number = strtod(start, cursor);

    if (*cursor == start || !(number > -1e9 && number < 1e9))
        exit(EXIT_FAILURE);
    return (long)number;
}

static void print_face(char **cursor, long vertex_count)
{
    long corners[MOST_CORNERS], corner_count = next_number(cursor);

    for (long i = 0; i < corner_count; i++) {
        corners[i] = next_number(cursor);
        if (corners[i] < 0 || corners[i] >= vertex_count)
            exit(EXIT_FAILURE);
    }
    for (long i = 2; i < corner_count; i++)
        printf("%ld %ld %ld\n", corners[0], corners[i - 1], corners[i]);
}

int main(void)
{
    static char text[MOST_BYTES + 1];
    char *cursor = text;

    text[fread(text, 1, MOST_BYTES, stdin)] = '\0';
    while ((cursor = strstr(cursor, "\tMesh ")) && (cursor = strchr(cursor, '{'))) {
        cursor++;
        long vertex_count = next_number(&cursor);
        for (long i = 0; i < 3 * vertex_count; i++)
            next_number(&cursor);
        for (long faces = next_number(&cursor); faces > 0; faces--)
            print_face(&cursor, vertex_count);
    }
    return EXIT_SUCCESS;
}
