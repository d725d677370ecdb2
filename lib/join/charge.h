/* Charging the rows of a table of instances' costs to the symbols that need them. */
#ifndef JOIN_CHARGE_H
#define JOIN_CHARGE_H

#include "base/table/writer.h"
#include "join/instance_graph.h"

/* How the column call starts for drop glue. The type follows. */
#define DROP_OF "drop of "

/* Writes COSTS to stdout with needed_by, shared, caller, call and steps. */
void put_blamed_rows(const InstanceGraph *graph, TableReader *costs);

/* Writes `unit symbol self_ms shared_ms callees_ms`. What several symbols need is divided equally
 * among them.
 */
void put_charges(const InstanceGraph *graph, TableReader *costs, TableWriter *out);

#endif
