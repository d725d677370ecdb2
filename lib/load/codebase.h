/*
 * A recording as one graph: the symbols of all its units, their modules, and which needs which.
 * Symbols are numbered by unit and path, so those of a unit, and of a module, are consecutive.
 */
#ifndef LOAD_CODEBASE_H
#define LOAD_CODEBASE_H

#include "base/table/folder.h"
#include "load/recording.h"
#include "predict/model/code.h"

typedef struct {
	Str path, name, file;
	Str anchors; /* comma-separated: what the orphan rule lets an impl live with */
	SymbolKind kind;
	bool is_listed; /* it has a row of its own, and is not only the end of an edge */
	Id unit, module;
	Id holder; /* the constant that it is declared in, or NO_ID */
	Work work;
	Nanos shared;    /* the part of that which other symbols need too */
	Nanos instances; /* backend time of the generics that are compiled for its sake */
} Symbol;

/* A module comes after its parent, and a unit's first is its root. */
typedef struct {
	Str path;
	Id parent; /* NO_ID for a root */
} SourceModule;

typedef struct {
	Id first, count;
} Range;

/* What is known of a unit's code. */
typedef struct {
	Str name;
	Range symbols, modules;
	Code code;
	bool has_edges;
	Id original; /* the unit whose code this one compiles again, as a unit test does; else itself */
} Crate;

typedef struct Codebase {
	Recording *recording;
	Build build;   /* the recording's */
	Crate *crates; /* by unit */
	Symbol *symbols;
	size_t symbol_count;
	VEC(SourceModule) modules;
	Graph needs, users; /* among symbols; each is the other reversed */
	bool has_graph;     /* the recording has both symbols and edges */
	/* The rest is private. */
	Interner paths; /* within each unit */
	Id *symbol_of_path;
} Codebase;

/* From symbols.tsv and edges.tsv, as far as the recording has them. */
const Codebase *codebase_of(Recording *recording);

/* The same, but a recording without them is refused. */
const Codebase *codebase_with_graph(Recording *recording);

/* NO_ID if UNIT has none of that path. */
Id find_symbol(const Codebase *codebase, Id unit, Str path);

/* UNIT's symbols whose paths start with PATH and "::". */
Range symbols_under(const Codebase *codebase, Id unit, Str path);

/* The module of that path, numbered within UNIT; NO_ID if there is none that has items. */
Id find_module(const Codebase *codebase, Id unit, Str path);

/* The same, or else the innermost around it that has. */
Id nearest_module(const Codebase *codebase, Id unit, Str path);

/* How a person would look for a symbol. It lives until the program ends. */
const char *title_of(const Symbol *symbol);

/* False if UNIT has code that must refer to something, but no edges. */
bool has_sound_graph(const Codebase *codebase, Id unit);

static inline Id
range_end(Range range)
{
	return range.first + range.count;
}

static inline bool
range_has(Range range, Id id)
{
	return id - range.first < range.count;
}

/* The others are not code, and go where their module does. */
static inline bool
is_item(const Symbol *symbol)
{
	return symbol->kind != SYMBOL_CRATE && symbol->kind != SYMBOL_MODULE;
}

static inline bool
is_trait_impl(const Symbol *symbol)
{
	return symbol->kind == SYMBOL_IMPL && str_find(symbol->name, STR(" for "));
}

/* All the time that moves with a symbol. */
static inline Nanos
symbol_time(const Symbol *symbol)
{
	return work_total(symbol->work) + symbol->instances;
}

#endif
