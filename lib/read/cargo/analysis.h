/* The log of cargo -Zbuild-analysis. */
#ifndef CARGO_ANALYSIS_H
#define CARGO_ANALYSIS_H

#include "base/json/json.h"
#include "read/cargo/units.h"

void analysis_read(CargoBuild *build, Str text, const char *file);

#endif
