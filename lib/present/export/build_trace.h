/* A build as a trace. */
#ifndef EXPORT_BUILD_TRACE_H
#define EXPORT_BUILD_TRACE_H

#include "present/export/costs.h"
#include "present/export/trace.h"

#define SCHEDULED_COLUMNS "unit,cost_ms,start_ms,finish_ms"

/*
 * Writes critpath's UNITS on as few tracks as hold them, with their steps and a count of those
 * running.
 */
void trace_units(Trace *trace, const Table *units);

/* Writes a track for each unit with symbols: its tree by size, in at most MOST spans for all. */
void trace_symbols(Trace *trace, const Table *units, TableReader *symbols, size_t most);

#endif
