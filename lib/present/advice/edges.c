/* Dependencies that a unit of the workspace waits for, and uses little or not at all. */
#include <stdlib.h>

#include "base/text/human.h"
#include "predict/schedule/simulate.h"
#include "present/advice/advice.h"
#include "read/profile/labels.h"

/* Barely used: so few symbols, which need so little of the dependency. */
enum { FEW_SYMBOLS = 5, LITTLE_PERCENT = 10 };

typedef struct {
	Advisor *advisor;
	const Workspace *workspace;
	const Codebase *codebase;
	IdList *foreign;         /* by unit: the other units' symbols that it refers to, each once */
	bool *expands_macros;    /* by unit: procedural ones, whose crate a profile does not name */
	bool *has_macros;        /* by unit: it is or depends on a procedural macro */
	bool builds_all_members; /* even one that nothing depends on */
} Survey;

static bool
builds_all_members(const Workspace *workspace)
{
	if (str_find(workspace->command, STR(" --workspace")))
		return true;
	for (Id id = 0; id < workspace->build.units.count; id++)
		if (workspace->facts[id].is_member && str_starts(workspace->facts[id].source, STR("src/")))
			return false;
	return true;
}

/* The time of UNIT's symbols; 0 if it has none, or was not examined. */
static Nanos
owned_time(const Survey *survey, Id unit)
{
	Work owned = survey->codebase->crates[unit].code.owned;
	return has_sound_graph(survey->codebase, unit) ? owned.frontend + owned.backend : 0;
}

static IdList *
find_foreign(const Codebase *codebase)
{
	IdList *foreign = xcalloc(codebase->build.units.count, sizeof *foreign);
	for (Id id = 0; id < codebase->symbol_count; id++) {
		Ids users = graph_targets(&codebase->users, id);
		for (size_t i = 0; i < users.count; i++) {
			Id unit = codebase->symbols[users.items[i]].unit;
			if (unit != codebase->symbols[id].unit &&
			    (!foreign[unit].count || VEC_LAST(foreign[unit]) != id))
				VEC_PUSH(foreign[unit], id);
		}
	}
	return foreign;
}

static void
find_macros(Survey *survey)
{
	const Workspace *workspace = survey->workspace;
	size_t count = workspace->build.units.count;
	survey->expands_macros = xcalloc(count, sizeof(bool));
	survey->has_macros = xcalloc(count, sizeof(bool));
	for (size_t i = 0; i < survey->advisor->tasks.count; i++) {
		const TaskTime *task = &survey->advisor->tasks.items[i];
		survey->expands_macros[task->unit] |=
		    task->subject.len && str_equal(task->task, str_from(TASK_TEXTS[TASK_MACROS]));
	}
	for (Id id = 0; id < count; id++) {
		const Unit *unit = &workspace->build.units.items[id];
		bool is_facade = !owned_time(survey, id);
		survey->has_macros[id] = unit->kind == UNIT_PROC_MACRO;
		for (size_t i = 0; is_facade && i < unit->deps.count; i++)
			survey->has_macros[id] |=
			    workspace->build.units.items[unit->deps.items[i]].kind == UNIT_PROC_MACRO;
	}
}

/* Whether OTHER is DEP, or a unit that UNIT sees by way of DEP, which may be re-exporting it. */
static bool
comes_through(const Workspace *workspace, Id unit, Id dep, Id other)
{
	if (has_id(workspace->build.units.items[unit].deps, other))
		return other == dep;
	return is_downstream(workspace, dep, other);
}

/* The symbols that UNIT may have from DEP, as far as the first that is too many. */
static IdList
used_symbols(const Survey *survey, Id unit, Id dep)
{
	IdList used = {0};
	IdList foreign = survey->foreign[unit];
	for (size_t i = 0; i < foreign.count && used.count <= FEW_SYMBOLS; i++) {
		Id owner = survey->codebase->symbols[foreign.items[i]].unit;
		if ((owner == dep || is_downstream(survey->workspace, dep, owner)) &&
		    comes_through(survey->workspace, unit, dep, owner))
			VEC_PUSH(used, foreign.items[i]);
	}
	return used;
}

static bool
could_be_cut(const Survey *survey, Id unit, Id dep)
{
	const Workspace *workspace = survey->workspace;
	return !str_equal(workspace->facts[unit].package, workspace->facts[dep].package) &&
	       workspace->build.units.items[dep].kind != UNIT_RUN &&
	       !(survey->has_macros[dep] && survey->expands_macros[unit]);
}

/* Whether a wait for DEP would stay, by way of one of the KEPT dependencies. */
static bool
is_behind(const Workspace *workspace, IdList kept, Id dep)
{
	for (size_t i = 0; i < kept.count; i++)
		if (is_downstream(workspace, kept.items[i], dep))
			return true;
	return false;
}

/* Finds what nothing needs after FIX, and returns its work. */
static Nanos
drop_orphans(const Survey *survey, Fix *fix)
{
	const Workspace *workspace = survey->workspace;
	size_t count = workspace->build.units.count;
	bool *was_needed = xcalloc(count, sizeof *was_needed);
	bool *is_needed = xcalloc(count, sizeof *is_needed);
	Nanos work = 0;
	for (size_t i = 0; i < fix->links.count; i++)
		is_needed[fix->links.items[i].to] = true;
	for (size_t i = count; i-- > 0;) {
		Id id = workspace->order[i];
		const Unit *unit = &workspace->build.units.items[id];
		is_needed[id] |=
		    !was_needed[id] || (workspace->facts[id].is_member && survey->builds_all_members);
		for (const Id *dep = unit->deps.items; dep < unit->deps.items + unit->deps.count; dep++) {
			was_needed[*dep] = true;
			is_needed[*dep] |= is_needed[id] && !has_edge(fix->cuts, (Edge){id, *dep});
		}
		if (!is_needed[id]) {
			VEC_PUSH(fix->dropped, id);
			work += unit->cost;
		}
	}
	free(was_needed);
	free(is_needed);
	return work;
}

/* The unit whose dependency on DEP keeps it in the manifest of UNIT's package, or NO_ID. */
static Id
other_user(const Survey *survey, Id unit, Id dep)
{
	const Workspace *workspace = survey->workspace;
	for (Id id = 0; id < workspace->build.units.count; id++) {
		if (id == unit || !str_equal(workspace->facts[id].package, workspace->facts[unit].package))
			continue;
		IdList used = used_symbols(survey, id, dep);
		free(used.items);
		if (used.count)
			return id;
	}
	return NO_ID;
}

/* The package's other targets have the same line in their manifest. */
static void
cut_from_package(const Survey *survey, Id unit, Id dep, Fix *fix)
{
	const Workspace *workspace = survey->workspace;
	Id user = other_user(survey, unit, dep);
	for (Id id = 0; id < workspace->build.units.count; id++) {
		UnitKind kind = workspace->build.units.items[id].kind;
		if (id == unit || (user == NO_ID && kind != UNIT_BUILD_SCRIPT &&
		                   str_equal(workspace->facts[id].package, workspace->facts[unit].package)))
			VEC_PUSH(fix->cuts, (Edge){id, dep});
	}
}

static void
finish(const Survey *survey, Advice *advice)
{
	Nanos work = drop_orphans(survey, &advice->fix);
	size_t dropped = advice->fix.dropped.count;
	if (dropped)
		buf_printf(&advice->evidence, " %zu unit%s, of %s, would no longer be built.", dropped,
		           dropped == 1 ? "" : "s", duration_text(work));
	buf_printf(&advice->evidence,
	           " Macros, re-exports and linked libraries leave no references, so "
	           "let cargo build confirm it.");
	buf_printf(&advice->command, "tsv-pick -w");
	add_shell_word(&advice->command, "unit=", build_name(&survey->workspace->build, advice->unit));
	buf_printf(&advice->command, " -w");
	add_shell_word(&advice->command,
	               "to_unit!=", build_name(&survey->workspace->build, advice->unit));
	add_table_path(&advice->command, survey->advisor, "edges.tsv");
}

static void
propose_removal(const Survey *survey, Id unit, IdList unused)
{
	const Workspace *workspace = survey->workspace;
	Advice *advice = propose(survey->advisor, REMEDY_EDGE, unit);
	buf_printf(&advice->text, "Remove the unused dependenc%s of %.*s on ",
	           unused.count == 1 ? "y" : "ies", STR_ARG(workspace->facts[unit].package));
	buf_printf(&advice->evidence, "%s waits for %s, and refers to nothing there.",
	           build_name(&workspace->build, unit).ptr, unused.count == 1 ? "it" : "them");
	for (size_t i = 0; i < unused.count; i++) {
		Str package = workspace->facts[unused.items[i]].package;
		Id user = other_user(survey, unit, unused.items[i]);
		buf_printf(&advice->text, "%s%.*s", i ? ", " : "", STR_ARG(package));
		if (user != NO_ID)
			buf_printf(&advice->evidence, " %s does use %.*s, and would need a package of its own.",
			           build_name(&workspace->build, user).ptr, STR_ARG(package));
		cut_from_package(survey, unit, unused.items[i], &advice->fix);
	}
	finish(survey, advice);
}

/* The work in the symbols of DEP that USED need, directly or not. BEYOND gets the other units. */
static Trim
needed_work(const Codebase *codebase, Id dep, IdList used, IdList *beyond)
{
	Trim work = {.unit = dep};
	Interner queue = {0};
	for (size_t i = 0; i < used.count; i++)
		intern(&queue, KEY_OF(used.items[i]));
	for (Id next = 0; next < intern_count(&queue); next++) {
		Id id;
		memcpy(&id, intern_key(&queue, next).ptr, sizeof id);
		const Symbol *symbol = &codebase->symbols[id];
		if (symbol->unit != dep) {
			VEC_PUSH(*beyond, symbol->unit);
			continue;
		}
		work.frontend += symbol->work.frontend;
		work.backend += symbol->work.backend;
		Ids needs = graph_targets(&codebase->needs, id);
		for (size_t i = 0; i < needs.count; i++)
			intern(&queue, KEY_OF(needs.items[i]));
	}
	intern_free(&queue);
	return work;
}

/* Only a dependency that was examined shows how much code is behind a few names. */
static void
consider_move(const Survey *survey, Id unit, Id dep, IdList used)
{
	const Workspace *workspace = survey->workspace;
	IdList beyond = {0};
	Trim moved = needed_work(survey->codebase, dep, used, &beyond);
	Nanos work = moved.frontend + moved.backend;
	if (work < owned_time(survey, dep) / 100 * LITTLE_PERCENT) {
		Advice *advice = propose(survey->advisor, REMEDY_EDGE, unit);
		VEC_PUSH(advice->fix.trims, (Trim){unit, -moved.frontend, -moved.backend, 0});
		cut_from_package(survey, unit, dep, &advice->fix);
		for (size_t i = 0; i < beyond.count; i++)
			if (is_downstream(workspace, dep, beyond.items[i]))
				VEC_PUSH(advice->fix.links, (Edge){unit, beyond.items[i]});
		buf_printf(&advice->text,
		           "Cut the dependency of %.*s on %.*s: copy or move the little that it uses",
		           STR_ARG(workspace->facts[unit].package), STR_ARG(workspace->facts[dep].package));
		buf_printf(&advice->evidence, "%s refers only to", build_name(&workspace->build, unit).ptr);
		for (size_t i = 0; i < used.count; i++)
			buf_printf(&advice->evidence, " %.*s,",
			           STR_ARG(survey->codebase->symbols[used.items[i]].path));
		buf_printf(&advice->evidence, " which with all they need take %s of the %s in its symbols.",
		           duration_text(work), duration_text(owned_time(survey, dep)));
		finish(survey, advice);
	}
	free(beyond.items);
}

static void
examine(const Survey *survey, Id unit, const Schedule *schedule)
{
	const Workspace *workspace = survey->workspace;
	IdList deps = workspace->build.units.items[unit].deps;
	IdList kept = {0};
	IdList unused = {0};
	for (const Id *dep = deps.items; dep < deps.items + deps.count; dep++) {
		/* On unlimited cores, a dependency that ends sooner than this holds up too little. */
		bool is_open = could_matter(survey->advisor, 2 * schedule->slots[*dep].finish) &&
		               could_be_cut(survey, unit, *dep);
		IdList used = is_open ? used_symbols(survey, unit, *dep) : (IdList){0};
		IdList *list = is_open && !used.count ? &unused : &kept;
		VEC_PUSH(*list, *dep);
		if (used.count && used.count <= FEW_SYMBOLS && owned_time(survey, *dep) &&
		    !is_behind(workspace, deps, *dep))
			consider_move(survey, unit, *dep, used);
		free(used.items);
	}
	size_t count = 0;
	for (size_t i = 0; i < unused.count; i++)
		if (!is_behind(workspace, kept, unused.items[i]))
			unused.items[count++] = unused.items[i];
	unused.count = count;
	if (unused.count)
		propose_removal(survey, unit, unused);
	free(kept.items);
	free(unused.items);
}

/* Test targets share their manifest with others, so they follow and do not lead. */
void
find_needless_edges(Advisor *advisor, const Codebase *codebase)
{
	const Workspace *workspace = advisor->workspace;
	Survey survey = {advisor, workspace, codebase, find_foreign(codebase),
	                 .builds_all_members = builds_all_members(workspace)};
	find_macros(&survey);
	Simulator *simulator = simulator_new(&workspace->build);
	const Schedule *schedule = simulate(simulator, &(Setup){0});
	for (Id id = 0; id < workspace->build.units.count; id++) {
		/* A crate without symbols is there to re-export its dependencies. */
		if (workspace->facts[id].is_member && owned_time(&survey, id) &&
		    workspace->build.units.items[id].kind != UNIT_TEST)
			examine(&survey, id, schedule);
	}
	simulator_free(simulator);
}
