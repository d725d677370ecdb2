/*
 * The reports that cargo writes: --timings HTML, --unit-graph JSON and -Zbuild-analysis logs.
 * Doctests are left out, since a build only queues them. The result points into the text.
 */
#ifndef CARGO_REPORTS_H
#define CARGO_REPORTS_H

#include "read/cargo/units.h"

/* Recognises the format by its content. The units are not named yet. */
CargoBuild report_read(Str text, const char *file);

#endif
