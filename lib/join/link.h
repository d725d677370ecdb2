/* From each unit's references to the workspace's symbol graph. */
#ifndef JOIN_LINK_H
#define JOIN_LINK_H

#include "base/table/writer.h"
#include "join/names.h"

#define EDGE_COLUMNS "unit,from,to_unit,to,edge_kind"

/*
 * Writes EDGE_COLUMNS for each distinct pair of different symbols in REFERENCES, sorted. Another
 * crate is the reference's to_unit, or else the nearest unit of its name among the dependencies in
 * UNITS; one that is not there is dropped.
 */
void link_references(TableReader *references, const Table *units, Names *names, TableWriter *out);

#endif
