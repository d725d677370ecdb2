/* A build's work, summed by phase. */
#ifndef REPORT_PHASES_H
#define REPORT_PHASES_H

#include "base/table/reader.h"
#include "base/table/writer.h"

/*
 * Writes "phase work_ms share" for each phase that has any, from the units of a recording or a
 * report.
 */
void put_phase_totals(TableReader *units, TableWriter *out);

#endif
