#include "record/choose.h"

#include <stdlib.h>

/* A check costs about as much as its unit did, so a dependency must hold this much of the build. */
enum { PATH_PERCENT = 10 };

typedef struct {
	const Row *row;
	Str name;
	Nanos start, finish, cost; /* the first two on unlimited cores */
	Nanos observed_finish;
	bool critical, chosen;
} TimedUnit;

static TimedUnit
read_candidate(const Row *row)
{
	return (TimedUnit){.row = row,
	                   .name = text_in(row, "unit"),
	                   .start = MAX(time_in(row, "start_ms"), 0),
	                   .finish = MAX(time_in(row, "finish_ms"), 0),
	                   .cost = MAX(time_in(row, "cost_ms"), 0),
	                   .observed_finish =
	                       time_in(row, "observed_start_ms") + time_in(row, "cost_ms"),
	                   .critical = count_in(row, "critical") == 1,
	                   .chosen = count_in(row, "member") == 1};
}

static void
choose_package(TimedUnit *units, size_t count, Str package)
{
	Str version = package;
	Str name = str_cut(&version, '@');
	bool found = false;
	for (size_t i = 0; i < count; i++)
		if (str_equal(text_in(units[i].row, "package"), name) &&
		    (!version.len || str_equal(text_in(units[i].row, "version"), version)))
			found = units[i].chosen = true;
	if (!found)
		warn("-p %.*s: no such package was built", STR_ARG(package));
}

static int
latest_first(const void *a, const void *b)
{
	return COMPARE(((const TimedUnit *)b)->start, ((const TimedUnit *)a)->start);
}

/* A unit holds the path from its start until it ends, or the next one on the path starts. */
static void
choose_path(TimedUnit *units, size_t count)
{
	Nanos wall = 0;
	for (size_t i = 0; i < count; i++)
		wall = MAX(wall, MAX(units[i].finish, units[i].observed_finish));
	sort(units, count, sizeof *units, latest_first);
	Nanos start = wall;
	Nanos next_start = wall;
	for (size_t i = 0; i < count; i++) {
		if (!units[i].critical)
			continue;
		if (units[i].start < start)
			next_start = start;
		start = units[i].start;
		units[i].chosen |= MIN(units[i].finish, next_start) - start >= wall / 100 * PATH_PERCENT;
	}
}

static int
dearest_first(const void *left, const void *right)
{
	const TimedUnit *a = left;
	const TimedUnit *b = right;
	return a->cost != b->cost ? COMPARE(b->cost, a->cost) : str_compare(a->name, b->name);
}

static void
put_candidate(const TimedUnit *unit, TableWriter *out)
{
	if (!unit->chosen || str_equal_nocase(text_in(unit->row, "kind"), STR("run")))
		return;
	Str reason = text_in(unit->row, "detail_reason");
	bool left_profile = text_in(unit->row, "startup_ms").len > 0;
	if (!left_profile || (reason.len && !str_equal(reason, STR(NOT_CHOSEN)))) {
		warn("%.*s gets no symbols%s%s%.*s", STR_ARG(unit->name),
		     left_profile ? "" : ", as it left no profile", reason.len ? "; " : "",
		     STR_ARG(reason));
		return;
	}
	put_field(out, unit->name);
	put_time(out, unit->cost);
	end_row(out);
}

void
choose_units(const Table *units, StrList packages, TableWriter *out)
{
	size_t count = units->rows.count;
	TimedUnit *candidates = xcalloc(count, sizeof *candidates);
	for (size_t i = 0; i < count; i++)
		candidates[i] = read_candidate(&units->rows.items[i]);
	for (size_t i = 0; i < packages.count; i++)
		choose_package(candidates, count, packages.items[i]);
	choose_path(candidates, count);
	sort(candidates, count, sizeof *candidates, dearest_first);
	put_header(out, "unit,cost_ms");
	for (size_t i = 0; i < count; i++)
		put_candidate(&candidates[i], out);
	free(candidates);
}
