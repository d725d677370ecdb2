/* The JSON of cargo build --unit-graph. */
#ifndef CARGO_UNIT_GRAPH_H
#define CARGO_UNIT_GRAPH_H

#include "base/json/json.h"
#include "read/cargo/units.h"

void unit_graph_read(CargoBuild *build, const Json *graph);

#endif
