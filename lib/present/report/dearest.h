/* Symbols ranked by their whole cost, and how few of them hold most of it. */
#ifndef REPORT_DEAREST_H
#define REPORT_DEAREST_H

#include "base/rank.h"
#include "base/table/reader.h"
#include "base/table/writer.h"

#define COST_COLUMNS "symbol,frontend_ms,backend_ms"

typedef struct {
	const Table *table;
	VEC(Ranked) symbols; /* dearest first; an id is a row. Rows of kind crate are not among them. */
	Nanos owned, unowned;
} Dearest;

Dearest rank_symbols(const Table *symbols);

/*
 * Writes the first TOP rows to stdout, with total_ms, share and title appended, and no name empty.
 */
void put_dearest(const Dearest *dearest, size_t top);

/*
 * Writes one row: symbols, total_ms, and as shares of that top1_share, top10_share and
 * unowned_share.
 */
void put_concentration(const Dearest *dearest, TableWriter *out);

#endif
