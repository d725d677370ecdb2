#ifndef LOAD_RECORDING_H
#define LOAD_RECORDING_H

/*
 * A recording, opened. Its units are read at once. Each other table is read when it is first asked
 * for, by the module of this folder that knows it, and is then kept here.
 */

#include "base/table/reader.h"
#include "predict/schedule/simulate.h"

typedef struct {
	const Row *row; /* of units.tsv */
	Str package, crate;
	bool is_member;
	double pace; /* below 1 if it had to share its core; see recorded_time */
} UnitFacts;

typedef struct {
	const char *folder;
	const Row *summary; /* of build.tsv; null without one */
	uint32_t cores;     /* of the machine that ran it; 0 if unknown */
	Setup setup;        /* the build to price: the recorded one, unless other jobs were asked for */
	Table units;
	Build build;      /* with the times that each unit would take on a core of its own */
	UnitFacts *facts; /* by unit */
	/* The rest is private. */
	Table contents;
	struct Upstream *upstream;
	struct Codebase *codebase;
	struct SymbolDetails *details;
	struct TaskTimes *tasks;
	struct FeatureRules *features;
	struct Catalog *catalog;
} Recording;

/* Refuses a folder that is no recording, or of a later format. JOBS is 0 for those recorded. */
Recording *recording_open(const char *folder, uint32_t jobs);

/* The same, without a build: only the folder, its summary and its contents are set. */
Recording *recording_open_folder(const char *folder);

/* Refuses a recording that has only each unit's last blocker, saying that PURPOSE needs more. */
void recording_need_graph(const Recording *recording, const char *purpose);

/* One of its tables, checked against the contents; null if it never had that one. */
TableReader *recording_table(const Recording *recording, const char *name, const char *needed);

/* A time of UNIT from another table, at the pace of the build. */
static inline Nanos
recorded_time(const Recording *recording, Id unit, Nanos time)
{
	return (Nanos)((double)time * recording->facts[unit].pace);
}

/* A field of units.tsv. */
static inline Str
unit_text(const Recording *recording, Id unit, const char *column)
{
	return text_in(recording->facts[unit].row, column);
}

/* Whether rustc said that UNIT never loads its dependency DEP. */
bool is_unused_by(const Recording *recording, Id unit, Id dep);

#endif
