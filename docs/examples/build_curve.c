#include <dotxsi/dotxsi.h>

#include <stdio.h>

int main(void)
{
    /* Frame, value, left tangent, right tangent. The second key's tangents are Empty. */
    const double numbers[] = {1, 5, -10, 0, 30, 2, 100, 6, 0, 0, 0, 0};
    const bool empty[] = {0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1};
    dotxsi_fcurve_options options = {
        .numbers = numbers, .number_count = 12, .key_width = 6, .empty = empty};
    dotxsi_fcurve *curve = NULL;
    dotxsi_fcurve_error error;
    dotxsi_key key;

    dotxsi_status status = dotxsi_fcurve_create(&options, &curve, &error);
    if (status == DOTXSI_OK)
        status = dotxsi_fcurve_add_key(curve, 130, 0, NULL, &error);
    if (status != DOTXSI_OK)
        puts(status == DOTXSI_BAD_ARGUMENT ? error.message : dotxsi_status_text(status));
    for (size_t i = 0; status == DOTXSI_OK && dotxsi_fcurve_get_key(curve, i, &key); i++)
        printf("frame %g: %g, left handle %g %g%s\n", key.frame, key.value, key.left.frames,
               key.left.value, key.flags & DOTXSI_KEY_AUTOMATIC ? " (automatic)" : "");
    dotxsi_fcurve_free(curve);
    return status == DOTXSI_OK ? 0 : 2;
}
