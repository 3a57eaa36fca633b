#include <dotxsi/dotxsi.h>

#include <stdio.h>

static void print_samples(const dotxsi_scene *scene, const dotxsi_curve *curve)
{
    for (int step = 0; step <= 2; step++) {
        double frame = scene->start + (scene->end - scene->start) * step / 2;
        printf("%s at %g is %g", curve->name, frame, dotxsi_fcurve_evaluate(curve->fcurve, frame));
        if (curve->target.node) {
            dotxsi_pose pose = dotxsi_node_pose(scene, curve->target.node, curve->action, frame);
            const double *place = &pose.world.m[12];
            printf(", which puts it at %g %g %g", place[0], place[1], place[2]);
        }
        printf("\n");
    }
}

int main(int argc, char **argv)
{
    dotxsi_doc *doc = NULL;
    const dotxsi_scene *scene = NULL;

    if (argc != 2 || dotxsi_parse_file(argv[1], NULL, &doc) != DOTXSI_OK)
        return 2;
    dotxsi_status status = dotxsi_doc_scene(doc, &scene);
    for (size_t i = 0; status == DOTXSI_OK && i < scene->curve_count; i++)
        print_samples(scene, &scene->curves[i]);
    dotxsi_doc_free(doc);
    return status == DOTXSI_OK ? 0 : 2;
}
