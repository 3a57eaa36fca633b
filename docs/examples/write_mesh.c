#include <dotxsi/dotxsi.h>

#include <stdio.h>

static bool to_stream(void *stream, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, stream) == size;
}

int main(void)
{
    static const double corners[] = {0, 0, 0, 2, 0, 0, 0, 1.5, 0};
    static const int32_t face[] = {3, 0, 1, 2};
    dotxsi_builder *builder;
    dotxsi_doc *doc;

    if (dotxsi_builder_create(dotxsi_format_version_from_name("1.1"), NULL, &builder) != DOTXSI_OK)
        return 1;
    dotxsi_build_open(builder, "Frame", "frm-fin");
    dotxsi_build_open(builder, "Mesh", "fin");
    dotxsi_build_integer(builder, 3);
    dotxsi_build_reals(builder, corners, 9);
    dotxsi_build_integer(builder, 1);
    dotxsi_build_integers(builder, face, 4);
    dotxsi_build_close(builder);
    dotxsi_build_close(builder);

    dotxsi_status status = dotxsi_builder_finish(builder, &doc);
    if (status == DOTXSI_OK)
        status = dotxsi_write(doc, &(dotxsi_sink){to_stream, stdout});
    else
        (void)fprintf(stderr, "%s\n", dotxsi_builder_error(builder));
    dotxsi_doc_free(doc);
    dotxsi_builder_free(builder);
    return status != DOTXSI_OK;
}
