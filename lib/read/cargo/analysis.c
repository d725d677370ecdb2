/*
 * cargo -Zbuild-analysis: one JSON event a line, with fine times and, from 1.94, the whole graph.
 */
#include "read/cargo/analysis.h"

#include <stdlib.h>

#include "read/cargo/command.h"
#include "read/cargo/described.h"

typedef struct {
	Nanos rmeta, codegen, link; /* when each came or began, since cargo started */
} Marks;

typedef struct {
	CargoBuild *build;
	UnitIndex index;
	VEC(Marks) marks; /* by unit */
} Log;

static bool
is_reason(const Json *event, Str reason)
{
	return str_equal(json_text(json_need(event, "reason")), reason);
}

static void
read_start(CargoBuild *build, const Json *event)
{
	build->rustc = json_text(json_get(event, "rustc_version"));
	build->profile = json_text(json_get(event, "profile"));
	build->jobs = json_count(json_get(event, "jobs"));
	build->cores = json_count(json_get(event, "num_cpus"));
	Words command = {0};
	for (const Json *word = json_elements(json_get(event, "command")); word; word = word->next)
		VEC_PUSH(command, str_copy(&build->arena, json_text(word)).ptr);
	if (command.count)
		build->command = str_from(command_describe(command));
	free(command.items);
}

static void
register_unit(Log *log, const Json *event)
{
	const Json *target = json_need(event, "target");
	Id id = report_add_unit(
	    log->build, json_text(json_need(event, "package_id")), json_text(json_need(target, "kind")),
	    json_text(json_need(target, "name")), json_text(json_need(event, "mode")));
	index_add(&log->index, json_count(json_need(event, "index")), id, event->place);
	if (id != NO_ID)
		VEC_PUSH(log->marks, (Marks){UNKNOWN, UNKNOWN, UNKNOWN});
}

static void
read_edges(Log *log, const Json *event, Id id)
{
	for (const Json *dep = json_elements(json_get(event, "dependencies")); dep; dep = dep->next)
		report_link(log->build, id, index_find(&log->index, dep));
	if (!log->build->blockers_only)
		return;
	for (const Json *next = json_elements(json_get(event, "unblocked")); next; next = next->next)
		report_link(log->build, index_find(&log->index, next), id);
}

static void
read_time(Log *log, const Json *event, Id id)
{
	CargoUnit *unit = &log->build->units.items[id];
	Marks *marks = &log->marks.items[id];
	Nanos now = report_seconds(json_get(event, "elapsed"));
	if (now == UNKNOWN)
		return;
	if (is_reason(event, STR("unit-started")) && unit->start == UNKNOWN)
		unit->start = now;
	if (unit->start == UNKNOWN || now < unit->start)
		die_at(event->place, "this event comes before its unit's start; get the whole log");
	Str section = json_text(json_get(event, "section"));
	bool begins = is_reason(event, STR("unit-section-started"));
	if (is_reason(event, STR("unit-finished")))
		unit->cost = now - unit->start;
	else if (is_reason(event, STR("unit-rmeta-finished")))
		marks->rmeta = now;
	else if (begins && str_equal(section, STR("codegen")))
		marks->codegen = now;
	else if (begins && str_equal(section, STR("link")))
		marks->link = now;
	else if (str_equal(section, STR("link")) && marks->link != UNKNOWN)
		unit->link = MAX(now - marks->link, 0);
}

/* The log has no crate types, but only a plain library announces its rmeta. */
static void
finish_units(const Log *log, const char *file)
{
	size_t unfinished = 0;
	for (size_t id = 0; id < log->marks.count; id++) {
		CargoUnit *unit = &log->build->units.items[id];
		const Marks *marks = &log->marks.items[id];
		Nanos frontend_end = marks->rmeta != UNKNOWN ? marks->rmeta : marks->codegen;
		if (frontend_end != UNKNOWN)
			unit->frontend = frontend_end - unit->start;
		if (unit->kind == UNIT_LIB && unit->cost != UNKNOWN && marks->rmeta == UNKNOWN)
			unit->kind = UNIT_PROC_MACRO;
		unfinished += unit->cost == UNKNOWN;
	}
	if (unfinished)
		warn("%s: %zu of %zu units have no time, as they were fresh or the build stopped early",
		     file, unfinished, log->marks.count);
}

void
analysis_read(CargoBuild *build, Str text, const char *file)
{
	Log log = {.build = build};
	VEC(Json) unit_events = {0};
	for (Place place = {file, 1}; text.len;) {
		const Json *event = json_read(&text, &place, &build->arena);
		if (is_reason(event, STR("build-started")))
			read_start(build, event);
		if (!json_get(event, "index"))
			continue;
		VEC_PUSH(unit_events, *event);
		/* In cargo 1.93 a unit is described only when it starts. */
		bool starts = is_reason(event, STR("unit-started")) && json_get(event, "package_id");
		build->blockers_only |= starts;
		if (starts || is_reason(event, STR("unit-registered")))
			register_unit(&log, event);
	}
	if (!log.marks.count)
		die_at((Place){file, 0}, "the log has no units; get one of a build by cargo 1.93 or later");
	for (size_t i = 0; i < unit_events.count; i++) {
		Id id = index_find(&log.index, json_get(&unit_events.items[i], "index"));
		if (id == NO_ID)
			continue;
		read_edges(&log, &unit_events.items[i], id);
		read_time(&log, &unit_events.items[i], id);
	}
	finish_units(&log, file);
	free(unit_events.items);
}
