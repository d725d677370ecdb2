/* Symbols ranked by their whole cost, and how few of them hold most of it. */
#ifndef REPORT_DEAREST_H
#define REPORT_DEAREST_H

#include "base/rank.h"
#include "base/table/reader.h"
#include "base/table/writer.h"

#define COST_COLUMNS "symbol,frontend_ms"

typedef struct {
	const Header *header;
	VEC(Ranked) symbols; /* the dearest first; an id is one of the rows */
	VEC(Row) rows;
	VEC(Ranked) totals; /* of every symbol, without names and in no order */
	Nanos owned, unowned;
	bool has_rows;
	Arena arena;
} Dearest;

/* Keeps the rows of only the TOP symbols. A row of the crate itself is no symbol. */
Dearest rank_symbols(TableReader *symbols, size_t top);

/*
 * Writes those rows to stdout, with total_ms, share and title appended, and no name empty.
 */
void put_dearest(const Dearest *dearest);

/*
 * Writes one row: symbols, total_ms, and as shares of that top1_share, top10_share and
 * unowned_share.
 */
void put_concentration(Dearest *dearest, TableWriter *out);

#endif
