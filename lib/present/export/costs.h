/* A build's or a profile's time as a tree. */
#ifndef EXPORT_COSTS_H
#define EXPORT_COSTS_H

#include "base/table/reader.h"
#include "predict/model/code.h"
#include "present/export/tree.h"
#include "read/profile/profile.h"

typedef enum {
	STEP_FRONTEND,
	STEP_METADATA,
	STEP_BACKEND,
	STEP_LINK,
	STEP_OTHER,
	STEPS
} ShownPhase;

/* The time in the column NAME, or 0 if it is absent or empty. More than a day is fatal. */
Nanos known_time(const Row *row, const char *name);

/*
 * Divides a unit's cost_ms among its steps, which follow each other. Without a frontend_ms, or
 * with no backend work, the rest is other.
 */
void divide_unit(const Row *unit, Nanos times[STEPS]);

/* The module of a row of symbols.tsv, without its crate. A module's own row is inside it. */
Str symbol_module(const Row *symbol);
/* How a row of symbols.tsv is called within its module. */
Str symbol_label(const Row *symbol);

/*
 * Adds unit, module..., symbol, step; for a unit without symbols, unit and step. Where LLVM's
 * threads did more work than the backend took time, the work counts. SYMBOLS may be null.
 */
void tree_add_build(CostTree *tree, const Table *units, TableReader *symbols);

/* Adds the labels of the events as they nest, under one root. */
void tree_add_profile(CostTree *tree, Profile *profile);

#endif
