/*
 * What no split can part. Rust ties an impl to one of its anchors and an item to the constant that
 * it is declared in, and crates cannot form a cycle. An atom is a component under those rules.
 * Symbols and modules are numbered within their crate here.
 */
#ifndef NEEDS_ATOMS_H
#define NEEDS_ATOMS_H

#include "base/graph/components.h"
#include "load/codebase.h"

typedef struct {
	Nanos time;
	Id module; /* that of its dearest symbol */
} Atom;

typedef struct {
	const Codebase *codebase;
	Id unit;
	const Symbol *symbols;
	size_t symbol_count;
	Graph anchors; /* from each impl to the symbols of which its crate must hold one */
	Id *home;      /* by symbol: the one that it is tied to, or itself */
	Graph tied;    /* references, anchors, and ties both ways */
	Id *of_symbol;
	Atom *atoms; /* each after all that it needs */
	size_t count;
	Graph needs, users; /* among atoms */
	Nanos time;         /* of them all */
	Id largest;
} Atoms;

/* As if the references in REMOVED, between the codebase's symbols, were not there. */
Atoms atoms_find(const Codebase *codebase, Id unit, EdgeList removed);
void atoms_free(Atoms *atoms);

/* The references within the unit, as recorded. */
Graph unit_references(const Atoms *atoms);

/* The symbol that SYMBOL is tied to in the end, or itself. */
Id leader_of(const Atoms *atoms, Id symbol);
/* Whether that is another in the same module, so that a person would move the two as one. */
bool follows_neighbour(const Atoms *atoms, Id symbol);

/* Whether an edge of `tied` is one of Rust's rules, which no change to the code removes. */
bool is_rule(const Atoms *atoms, Edge edge);

static inline const Crate *
atoms_crate(const Atoms *atoms)
{
	return &atoms->codebase->crates[atoms->unit];
}

static inline Id
module_in_crate(const Atoms *atoms, Id symbol)
{
	return atoms->symbols[symbol].module - atoms_crate(atoms)->modules.first;
}

/* NO_ID for the root. */
static inline Id
parent_in_crate(const Atoms *atoms, Id module)
{
	Id first = atoms_crate(atoms)->modules.first;
	return module ? atoms->codebase->modules.items[first + module].parent - first : NO_ID;
}

#endif
