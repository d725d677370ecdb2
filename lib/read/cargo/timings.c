#include "read/cargo/timings.h"

#include <stdlib.h>

#include "base/choice.h"
#include "base/graph/graph.h"
#include "read/cargo/described.h"

typedef struct {
	CargoBuild *build;
	UnitIndex index;
	bool *pipelined; /* by unit: it gave or took an rmeta, so it is a plain library */
	EdgeList whole;  /* edges that waited for a finish */
} Timings;

static Str
summary_cell(Str html, Str label)
{
	Str cell = str_after(str_after(html, label), STR("<td>"));
	return str_trim(str_cut(&cell, '<'));
}

static int64_t
count_after(Str text, Str mark, char end)
{
	Str rest = str_after(text, mark);
	int64_t count;
	return parse_count(str_cut(&rest, end), &count) ? count : UNKNOWN;
}

void
timings_read_summary(CargoBuild *build, Str html)
{
	Str rustc = summary_cell(html, STR(">rustc:<"));
	str_eat(&rustc, STR("rustc "));
	build->rustc = str_cut(&rustc, ' ');
	build->profile = summary_cell(html, STR(">Profile:<"));
	Str concurrency = summary_cell(html, STR(">Max concurrency:<"));
	build->jobs = count_after(concurrency, STR("jobs="), ' ');
	build->cores = count_after(concurrency, STR("ncpu="), ')');
}

/* The label is like 'bin "app" (test)' up to cargo 1.93, and like 'app "bin" (test)' since. */
static Id
add_unit(CargoBuild *build, const Json *entry)
{
	static const char *const scripts[] = {"custom-build", "build script", "build-script"};
	Str mode = json_text(json_need(entry, "target"));
	Str quoted = str_trim(str_cut(&mode, '('));
	Str word = str_trim(str_cut(&quoted, '"'));
	str_eat_end(&quoted, STR("\""));
	str_eat_end(&mode, STR(")"));
	bool name_first = quoted.len && json_get(entry, "features");
	Str role = name_first ? quoted : word;
	if (find_choice(role, scripts, COUNT_OF(scripts)) < COUNT_OF(scripts))
		role = STR("build-script");
	Id id =
	    report_add_unit(build, STR(""), role.len ? role : STR("lib"), name_first ? word : quoted,
	                    str_equal(mode, STR("run")) ? STR("run-custom-build") : mode);
	if (id != NO_ID) {
		build->units.items[id].package = json_text(json_need(entry, "name"));
		build->units.items[id].version = json_text(json_need(entry, "version"));
	}
	return id;
}

static void
read_sections(CargoUnit *unit, const Json *entry)
{
	for (const Json *pair = json_elements(json_get(entry, "sections")); pair; pair = pair->next) {
		const Json *name = json_elements(pair);
		if (!name || !name->next)
			die_at(pair->place, "a section should be a name and its times");
		Nanos start = report_seconds(json_need(name->next, "start"));
		Nanos end = report_seconds(json_get(name->next, "end"));
		if (str_equal(json_text(name), STR("frontend")) && unit->frontend == UNKNOWN)
			unit->frontend = end;
		else if (str_equal(json_text(name), STR("link")) && end >= start)
			unit->link = end - start;
	}
}

static Id
read_unit(CargoBuild *build, const Json *entry)
{
	Nanos start = report_seconds(json_need(entry, "start"));
	Nanos cost = report_seconds(json_need(entry, "duration"));
	bool was_fresh = !start && !cost;
	Id id = was_fresh ? NO_ID : add_unit(build, entry);
	if (id == NO_ID)
		return id;
	CargoUnit *unit = &build->units.items[id];
	unit->start = start;
	unit->cost = cost;
	/* Old versions give the other kinds their whole duration here. */
	if (!needs_upstream(unit->kind))
		unit->frontend = report_seconds(json_get(entry, "rmeta_time"));
	read_sections(unit, entry);
	unit->frontend = MIN(unit->frontend, cost);
	if (unit->kind == UNIT_LIB && unit->frontend == UNKNOWN)
		unit->kind = UNIT_PROC_MACRO;
	return id;
}

static void
read_unblocked(Timings *timings, const Json *entry, Id blocker, bool by_rmeta)
{
	const Json *list = json_get(entry, by_rmeta ? "unblocked_rmeta_units" : "unblocked_units");
	if (!list)
		list = json_get(entry, by_rmeta ? "unlocked_rmeta_units" : "unlocked_units");
	for (const Json *number = json_elements(list); number; number = number->next) {
		Id id = index_find(&timings->index, number);
		if (id == NO_ID)
			continue;
		VEC_PUSH(timings->build->units.items[id].deps, blocker);
		if (by_rmeta)
			timings->pipelined[id] = timings->pipelined[blocker] = true;
		else
			VEC_PUSH(timings->whole, (Edge){id, blocker});
	}
}

/*
 * A macro's label is a library's, and some reports give it a frontend too. But one library never
 * waits for the finish of another, so such an edge has a macro at one end.
 */
static void
find_macros(const Timings *timings)
{
	CargoUnit *units = timings->build->units.items;
	for (size_t i = 0; i < timings->whole.count; i++) {
		Edge edge = timings->whole.items[i];
		if (units[edge.from].kind != UNIT_LIB || units[edge.to].kind != UNIT_LIB)
			continue;
		bool blocker_is_macro = timings->pipelined[edge.from] && !timings->pipelined[edge.to];
		units[blocker_is_macro ? edge.to : edge.from].kind = UNIT_PROC_MACRO;
	}
}

static const Json *
find_entries(CargoBuild *build, Str html, const char *file)
{
	Place place = {file, 0};
	Str data = str_after(html, STR("UNIT_DATA ="));
	if (!data.len)
		die_at(place, "not a whole timings report, unit graph or build-analysis log; "
		              "'cargo build --timings' writes target/cargo-timings/cargo-timing.html");
	for (Str before = str_between(html.ptr, data.ptr); before.len; place.line++)
		str_cut(&before, '\n');
	return json_elements(json_read(&data, &place, &build->arena));
}

void
timings_read(CargoBuild *build, Str html, const char *file)
{
	const Json *entries = find_entries(build, html, file);
	timings_read_summary(build, html);
	build->blockers_only = true;
	Timings timings = {.build = build};
	for (const Json *entry = entries; entry; entry = entry->next)
		index_add(&timings.index, json_count(json_need(entry, "i")), read_unit(build, entry),
		          entry->place);
	timings.pipelined = xcalloc(build->units.count, sizeof *timings.pipelined);
	for (const Json *entry = entries; entry; entry = entry->next) {
		Id id = index_find(&timings.index, json_need(entry, "i"));
		if (id == NO_ID)
			continue;
		read_unblocked(&timings, entry, id, true);
		read_unblocked(&timings, entry, id, false);
	}
	find_macros(&timings);
	free(timings.pipelined);
	free(timings.whole.items);

	if (str_find(html, STR(">Error:<")))
		warn("%s: the build failed, so these are only the units that finished", file);
	else if (!build->units.count)
		warn("%s: every unit was fresh; run 'cargo clean', then 'cargo build --timings'", file);
}
