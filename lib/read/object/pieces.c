#include "read/object/pieces.h"

#include <stdlib.h>

/* Constants and unwinding tables have symbols too, but are no items. */
static bool
is_item(const ObjectSymbol *symbol)
{
	return symbol->is_function || str_starts(symbol->name, STR("_R")) ||
	       str_starts(symbol->name, STR("_ZN"));
}

static int
compare_place(const ObjectSymbol *symbol, uint32_t section, uint64_t address)
{
	return symbol->section != section ? COMPARE(symbol->section, section)
	                                  : COMPARE(symbol->address, address);
}

/* Of the pieces at one place, the last stands for them all, so that is an item if any is. */
static int
by_place(const void *left, const void *right)
{
	const Piece *a = left;
	const Piece *b = right;
	int order = compare_place(&a->symbol, b->symbol.section, b->symbol.address);
	order = order ? order : COMPARE(a->is_item, b->is_item);
	return order ? order : str_compare(a->symbol.name, b->symbol.name);
}

/* The piece that holds an address, among those from FIRST on; NO_ID if there is none. */
static Id
piece_at(const Pieces *pieces, Id first, uint32_t section, uint64_t address)
{
	Id low = first;
	for (Id high = (Id)pieces->list.count; low < high;) {
		Id middle = low + (high - low) / 2;
		if (compare_place(&pieces->list.items[middle].symbol, section, address) <= 0)
			low = middle + 1;
		else
			high = middle;
	}
	return low > first && pieces->list.items[low - 1].symbol.section == section ? low - 1 : NO_ID;
}

/* LLVM may give two equal functions one body, and then whoever needs one needs both. */
static void
settle_piece(Pieces *pieces, Id id)
{
	Piece *piece = &pieces->list.items[id];
	ObjectSymbol *symbol = &piece->symbol;
	Id last = piece_at(pieces, id, symbol->section, symbol->address);
	const ObjectSymbol *next =
	    last + 1 < pieces->list.count ? &pieces->list.items[last + 1].symbol : NULL;
	if (next && next->section == symbol->section)
		symbol->size = MIN(symbol->size, next->address - symbol->address);
	if (piece->is_item && last != id)
		VEC_PUSH(pieces->edges, (Edge){last, id});
	if (symbol->is_global)
		VEC_PUSH(pieces->definitions, (Edge){last, intern(&pieces->globals, symbol->name)});
}

static void
add_relocations(Pieces *pieces, Id first, const ObjectTables *tables)
{
	Id *targets = no_ids(tables->symbols.count); /* a piece, or else the name of a global */
	for (size_t i = 0; i < tables->relocations.count; i++) {
		Relocation use = tables->relocations.items[i];
		Id from = piece_at(pieces, first, use.section, use.address);
		if (from == NO_ID || use.symbol >= tables->symbols.count)
			continue;
		const ObjectSymbol *symbol = &tables->symbols.items[use.symbol];
		Id *to = &targets[use.symbol];
		if (*to == NO_ID)
			*to = symbol->section ? piece_at(pieces, first, symbol->section, symbol->address)
			                      : intern(&pieces->globals, symbol->name);
		EdgeList *list = symbol->section ? &pieces->edges : &pieces->imports;
		if (*to != NO_ID)
			VEC_PUSH(*list, (Edge){from, *to});
	}
	free(targets);
}

void
pieces_add(Pieces *pieces, const ObjectFile *object, Str cgu)
{
	ObjectTables tables = object_read(object);
	Id first = (Id)pieces->list.count;
	for (size_t i = 0; i < tables.symbols.count; i++) {
		const ObjectSymbol *symbol = &tables.symbols.items[i];
		if (symbol->section && !symbol->is_label)
			VEC_PUSH(pieces->list, (Piece){*symbol, cgu, is_item(symbol)});
	}
	if (pieces->list.count > first)
		sort(pieces->list.items + first, pieces->list.count - first, sizeof(Piece), by_place);
	for (Id id = first; id < pieces->list.count; id++)
		settle_piece(pieces, id);
	add_relocations(pieces, first, &tables);
	free(tables.symbols.items);
	free(tables.relocations.items);
}

void
pieces_link(Pieces *pieces)
{
	Id *defined = no_ids(intern_count(&pieces->globals));
	for (size_t i = 0; i < pieces->definitions.count; i++)
		defined[pieces->definitions.items[i].to] = pieces->definitions.items[i].from;
	for (size_t i = 0; i < pieces->imports.count; i++) {
		Edge import = pieces->imports.items[i];
		if (defined[import.to] != NO_ID)
			VEC_PUSH(pieces->edges, (Edge){import.from, defined[import.to]});
	}
	free(defined);
	pieces->uses = graph_build(pieces->list.count, pieces->edges.items, pieces->edges.count);
	pieces->visitors = no_ids(pieces->list.count);
}

uint64_t
pieces_used_by(Pieces *pieces, Id item, IdList *used)
{
	uint64_t bytes = 0;
	IdList pending = {0};
	used->count = 0;
	pieces->visitors[item] = item;
	for (VEC_PUSH(pending, item); pending.count;) {
		Ids targets = graph_targets(&pieces->uses, pending.items[--pending.count]);
		for (const Id *id = targets.items; id < targets.items + targets.count; id++) {
			if (pieces->visitors[*id] == item)
				continue;
			pieces->visitors[*id] = item;
			const Piece *piece = &pieces->list.items[*id];
			IdList *list = piece->is_item ? used : &pending;
			VEC_PUSH(*list, *id);
			bytes += piece->is_item ? 0 : MIN(piece->symbol.size, UINT32_MAX);
		}
	}
	free(pending.items);
	return bytes;
}
