/* Where `convert` finds images. A name from a file is only ever compared with the names that a
 * folder lists, so it cannot lead anywhere else. */
#ifndef DOTXSI_CLI_TEXTURES_H
#define DOTXSI_CLI_TEXTURES_H

#include "base/name_map.h"
#include "cli/files.h"

typedef struct cli_textures {
    dotxsi_name_map folders; /* each input's folder, to the one copy of its name */
    dotxsi_name_map paths;   /* by name, within such a folder or within NULL for the library */
} cli_textures;

/* Lists the folders of the files, once each, and everything below `library`, which may be NULL.
 * Returns an exit status. */
int cli_index_textures(cli_job *job, cli_textures *textures, const cli_files *files,
                       const char *library);

/* The path of the regular file `name` for the job's file, or NULL. Any thread may ask. */
const char *cli_find_texture(cli_job *job, const cli_textures *textures, const char *name);

#endif
