/* Function curves as an SVG picture, one panel for each. */
#ifndef DOTXSI_CLI_PLOT_H
#define DOTXSI_CLI_PLOT_H

#include <dotxsi/fcurve.h>

#include "cli/job.h"

typedef struct cli_named_curve {
    const char *name;
    const dotxsi_fcurve *fcurve;
} cli_named_curve;

/* The interpolation of a standard curve, or else the type. */
const char *cli_curve_kind(dotxsi_fcurve_info info);

/* Writes one or more curves to the job's open output. `frames` is the first and the last frame to
 * show, or NULL for each curve's own keys and a margin. */
void cli_plot_curves(cli_job *job, const cli_named_curve *curves, size_t count,
                     const double *frames);

#endif
