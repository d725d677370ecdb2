#ifndef READ_SYMBOL_ROWS_H
#define READ_SYMBOL_ROWS_H

/* What a row of symbols.tsv says. Whatever reads that table reads it through here. */

#include "base/table/reader.h"

#define SYMBOL_COLUMNS "unit,symbol,frontend_ms"

typedef enum {
	SYMBOL_OTHER,
	SYMBOL_CRATE,  /* it stands for what no symbol owns */
	SYMBOL_MODULE, /* likewise for the checks of one module */
	SYMBOL_FUNCTION,
	SYMBOL_CONST,
	SYMBOL_TYPE,
	SYMBOL_TRAIT,
	SYMBOL_IMPL,
} SymbolKind;

/* The time that some code takes in each phase of the compiler. */
typedef struct {
	Nanos frontend, metadata;
	Nanos backend; /* summed over threads */
} Work;

/* Its texts are the row's. */
typedef struct {
	Str unit, path, name, file;
	Str anchors; /* comma-separated: what the orphan rule lets an impl live with */
	SymbolKind kind;
	Work work;
	Nanos shared; /* the part of that which other symbols need too */
} SymbolRow;

typedef struct {
	Column unit, path, kind, name, file, anchors, frontend, metadata, backend, shared;
	Nanos total; /* of the rows that were read */
} SymbolColumns;

SymbolColumns symbol_columns(const Header *header);
SymbolRow symbol_row(SymbolColumns *columns, const Row *row);

/* From the column symbol_kind, or without that WORD, as far as the path tells. */
SymbolKind symbol_kind(Str word, Str path);

static inline Work
work_sum(Work a, Work b)
{
	return (Work){a.frontend + b.frontend, a.metadata + b.metadata, a.backend + b.backend};
}

static inline Nanos
work_total(Work work)
{
	return work.frontend + work.metadata + work.backend;
}

#endif
