/* The planner's split, as one proposal: its crates were chosen to go together. */
#include <stdlib.h>

#include "analyse/split/instances.h"
#include "base/rank.h"
#include "base/text/human.h"
#include "present/advice/advice.h"

enum { LISTED_MOVES = 4 };

static void
add_moves_of(Buf *out, const Study *study)
{
	VEC(Ranked) moves = {0};
	for (Id id = 0; id < study->moves.count; id++) {
		const Move *move = &study->moves.items[id];
		if (move->part >= study->plan.codebase->build.units.count)
			VEC_PUSH(moves, (Ranked){move->time, move_path(study->plan.codebase, move), id});
	}
	rank(moves.items, moves.count);
	for (size_t i = 0; i < MIN(moves.count, LISTED_MOVES); i++)
		buf_printf(out, "%s%.*s (%s)", i ? ", " : " Move out ", STR_ARG(moves.items[i].name),
		           duration_text(moves.items[i].value));
	if (moves.count > LISTED_MOVES)
		buf_printf(out, " and %zu more", moves.count - LISTED_MOVES);
	buf_add(out, moves.count ? STR(".") : STR(""));
	free(moves.items);
}

static size_t
count_parts(const Plan *plan, Id unit)
{
	size_t count = 0;
	for (size_t i = 0; i < plan->parts.count; i++)
		count += plan->parts.items[i].origin == unit;
	return count;
}

static void
propose_split(Advisor *advisor, const Study *study)
{
	const Workspace *workspace = advisor->workspace;
	Advice *advice = NULL;
	for (size_t i = 0; i < study->findings.count; i++) {
		Id unit = study->findings.items[i].unit;
		if (study->findings.items[i].verdict != VERDICT_SPLIT)
			continue;
		bool is_first = !advice;
		if (is_first)
			advice = propose(advisor, REMEDY_SPLIT, unit);
		buf_printf(&advice->text, "%s%.*s into %zu crates", is_first ? "Split " : ", and ",
		           STR_ARG(workspace->facts[unit].package), count_parts(&study->plan, unit));
		if (is_first)
			buf_printf(&advice->evidence, "%s takes %s, and its frontend, on one core, %s of that.",
			           build_name(&workspace->build, unit).ptr,
			           duration_text(workspace->build.units.items[unit].cost),
			           duration_text(unit_frontend(&workspace->build.units.items[unit])));
	}
	if (!advice)
		return;
	advice->fix.split = study;
	add_moves_of(&advice->evidence, study);
	buf_printf(&advice->command, "cratetime split -j %u", workspace->jobs);
	add_table_path(&advice->command, advisor, "");
}

const Study *
find_split(Advisor *advisor, Codebase *codebase)
{
	const Workspace *workspace = advisor->workspace;
	if (workspace->jobs == UNLIMITED)
		return NULL;
	TableReader *mono = table_open_in(workspace->folder, "mono.tsv", MONO_COLUMNS);
	if (mono)
		charge_instances(codebase, mono);
	Study *study = xcalloc(1, sizeof *study);
	*study = study_begin(codebase, workspace->jobs);
	study_search(study, STR(""));
	propose_split(advisor, study);
	return study;
}
