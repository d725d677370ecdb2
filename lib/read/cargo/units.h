/* A build as cargo reports it, whatever the source, and the tables of units and of the whole. */
#ifndef CARGO_UNITS_H
#define CARGO_UNITS_H

#include "base/intern.h"
#include "base/json/json.h"
#include "base/table/row.h"
#include "base/table/writer.h"
#include "read/cargo/kind.h"

/* The columns of a unit that only some sources know, and that are copied as they stand. */
#define DETAIL_COLUMNS \
	"startup_ms,metadata_ms,backend_ms,codegen_ms,cpu_ms,cgu_lowering,cgu_llvm,cgu_lto," \
	"profiler_ms,peak_mb,linker,detail,detail_reason,crate_id"

/* The settings that a unit was compiled with. */
#define SETTING_COLUMNS \
	"target,debuginfo,incremental,codegen_units,lto,panic,debug_assertions,overflow_checks,strip," \
	"flags"

/* Text is empty, and a number UNKNOWN, where the source does not say. */
typedef struct {
	Str name; /* given by cargo_name_units */
	Str package, version, crate, source, opt_level;
	Str role, target; /* the target's kind (lib, bin, test, example or bench) and its name */
	Str identity;     /* orders units that are alike in all else */
	UnitKind kind;
	bool is_test;
	int64_t member;
	int64_t root;        /* whether cargo was asked for it, and not only for what needs it */
	Str features;        /* in order, with commas between */
	Str settings;        /* a field for each of SETTING_COLUMNS, with tabs between */
	IdList deps, unused; /* rustc never loaded the latter */
	Nanos start, frontend, cost, link;
	const Row *details;
	const Json *planned; /* its entry in a unit graph */
} CargoUnit;

typedef struct {
	VEC(CargoUnit) units;
	bool blockers_only; /* a unit's deps hold only the one that it waited for last */
	Str rustc, profile, opt_level, command;
	int64_t jobs, cores;
	Nanos wall, startup, paused;
	Arena arena;
} CargoBuild;

/* The version of a recording's tables. */
enum { RECORDING_FORMAT = 1 };

CargoBuild cargo_build_new(void);
/* A library of which nothing is known. It is valid until the next is added. */
CargoUnit *cargo_add_unit(CargoBuild *build);

/* Gives each unit the name PACKAGE/KIND, with more only to tell two apart. */
void cargo_name_units(CargoBuild *build);

/* In the order of their starts, then of their names; the caller frees the array. */
Id *cargo_unit_order(const CargoBuild *build);
void cargo_put_units(const CargoBuild *build, TableWriter *out);
void cargo_put_build(const CargoBuild *build, TableWriter *out);

#endif
