/*
 * The graph has no hashes, so a captured unit is known there by its look: package, kind, root file
 * and features. A unit that is built for both host and target may have one look for both.
 */
#include "record/planned.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/path.h"
#include "read/cargo/described.h"
#include "read/cargo/reports.h"
#include "read/cargo/rustc.h"

typedef struct {
	Interner keys;
	VEC(IdList) captured; /* by look */
	Id *of_planned, *of_captured;
	Buf key;
} Looks;

static Id
look_of(Looks *looks, const CargoUnit *unit, Str folder, Str source)
{
	char *path = path_resolve(folder, source);
	looks->key.len = 0;
	buf_printf(&looks->key, "%.*s\t%.*s\t%d\t%s\t%.*s", STR_ARG(unit->package),
	           STR_ARG(unit->version), unit->kind, path, STR_ARG(unit->features));
	free(path);
	Id look = intern(&looks->keys, buf_str(&looks->key));
	if (look == looks->captured.count)
		VEC_PUSH(looks->captured, (IdList){0});
	return look;
}

static Looks
find_looks(const WorkFolder *work, const CargoBuild *plan)
{
	Looks looks = {.of_planned = xcalloc(plan->units.count, sizeof(Id)),
	               .of_captured = xcalloc(work->captures.count, sizeof(Id))};
	for (Id id = 0; id < plan->units.count; id++)
		looks.of_planned[id] =
		    look_of(&looks, &plan->units.items[id], STR(""), plan->units.items[id].identity);
	for (Id id = 0; id < work->captures.count; id++) {
		const Capture *capture = &work->captures.items[work_compilation_of(work, id)];
		Id look = looks.of_captured[id] =
		    look_of(&looks, &work->build.units.items[id], str_from(capture->cwd),
		            str_from(rustc_source(capture->command)));
		VEC_PUSH(looks.captured.items[look], id);
	}
	return looks;
}

/* Of several units with that look, the one that finished last before UNIT started. */
static void
add_edge(WorkFolder *work, const Looks *looks, Id unit, Id look)
{
	CargoUnit *units = work->build.units.items;
	for (size_t i = 0; i < units[unit].deps.count; i++)
		if (looks->of_captured[units[unit].deps.items[i]] == look)
			return;
	const Moments *moments = work->moments.items;
	IdList candidates = looks->captured.items[look];
	Id latest = NO_ID;
	for (const Id *id = candidates.items; id < candidates.items + candidates.count; id++)
		if (moments[*id].finish <= moments[unit].start &&
		    (latest == NO_ID || moments[*id].finish > moments[latest].finish))
			latest = *id;
	if (latest != NO_ID)
		VEC_PUSH(units[unit].deps, latest);
}

void
planned_complete(WorkFolder *work, const char *path)
{
	CargoBuild plan = report_read(file_map(path), path);
	Looks looks = find_looks(work, &plan);
	for (Id id = 0; id < work->captures.count; id++)
		work->build.units.items[id].root = 0;
	for (Id id = 0; id < plan.units.count; id++) {
		const CargoUnit *planned = &plan.units.items[id];
		IdList alike = looks.captured.items[looks.of_planned[id]];
		for (const Id *unit = alike.items; unit < alike.items + alike.count; unit++) {
			work->build.units.items[*unit].root |= planned->root;
			for (size_t i = 0; i < planned->deps.count; i++) {
				UnitKind kind = plan.units.items[planned->deps.items[i]].kind;
				if (kind == UNIT_DYLIB || kind == UNIT_BIN)
					add_edge(work, &looks, *unit, looks.of_planned[planned->deps.items[i]]);
			}
		}
	}
}
