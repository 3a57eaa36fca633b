#include <dotxsi/dotxsi.h>

#include <stdio.h>

static void print_face(const dotxsi_mesh *mesh, const dotxsi_face *face)
{
    printf("face of %s\n", face->material ? face->material->name : "no material");
    for (size_t i = 0; i < face->corner_count; i++) {
        const double *point = dotxsi_corner_value(mesh->positions, face->first_corner + i);
        const double *uv = dotxsi_corner_value(mesh->uvs, face->first_corner + i);
        printf("  at %g %g %g", point[0], point[1], point[2]);
        if (uv)
            printf(", uv %g %g", uv[0], uv[1]);
        printf("\n");
    }
}

int main(int argc, char **argv)
{
    dotxsi_doc *doc = NULL;
    const dotxsi_scene *scene = NULL;

    if (argc != 2 || dotxsi_parse_file(argv[1], NULL, &doc) != DOTXSI_OK)
        return 2;
    for (size_t i = 0; i < dotxsi_doc_diagnostic_count(doc); i++) {
        const dotxsi_diagnostic *fault = dotxsi_doc_diagnostic(doc, i);
        printf("line %zu: %s\n", fault->line, fault->message);
    }
    dotxsi_status status = dotxsi_doc_scene(doc, &scene);
    for (size_t i = 0; status == DOTXSI_OK && i < scene->mesh_count; i++)
        for (size_t j = 0; j < scene->meshes[i].face_count; j++)
            print_face(&scene->meshes[i], &scene->meshes[i].faces[j]);
    dotxsi_doc_free(doc);
    return status == DOTXSI_OK ? 0 : 2;
}
