/* The HTML of cargo build --timings. */
#ifndef CARGO_TIMINGS_H
#define CARGO_TIMINGS_H

#include "base/json/json.h"
#include "read/cargo/units.h"

void timings_read(CargoBuild *build, Str html, const char *file);

/* Only the summary: rustc, profile, jobs and cores. */
void timings_read_summary(CargoBuild *build, Str html);

#endif
