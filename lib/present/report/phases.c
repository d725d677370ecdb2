#include "present/report/phases.h"

typedef enum { FRONTEND, METADATA, BACKEND, LINK, BUILD_SCRIPTS, OTHER, WORK_KINDS } WorkKind;

static const char *const WORK_NAMES[WORK_KINDS] = {
    "frontend", "metadata", "backend", "link", "build scripts", "other",
};

static Nanos
take(Nanos *left, Nanos wanted)
{
	Nanos taken = MIN(MAX(wanted, 0), *left);
	*left -= taken;
	return taken;
}

/* Where the stages were not recorded, all that follows the frontend counts as backend. */
static void
add_unit(Nanos *totals, const Row *unit)
{
	Nanos left = MAX(time_in(unit, "cost_ms"), 0);
	if (str_equal_nocase(text_in(unit, "kind"), STR("run"))) {
		totals[BUILD_SCRIPTS] += left;
		return;
	}
	bool is_divided = time_in(unit, "frontend_ms") != UNKNOWN;
	Nanos frontend = take(&left, time_in(unit, "frontend_ms"));
	totals[METADATA] += take(&frontend, time_in(unit, "metadata_ms"));
	totals[FRONTEND] += frontend;
	totals[LINK] += take(&left, time_in(unit, "link_ms"));
	Nanos backend = time_in(unit, "backend_ms");
	if (backend == UNKNOWN) {
		totals[is_divided ? BACKEND : OTHER] += left;
		return;
	}
	take(&left, time_in(unit, "codegen_ms"));
	totals[BACKEND] += backend;
	totals[OTHER] += left;
}

void
put_phase_totals(TableReader *units, TableWriter *out)
{
	Nanos totals[WORK_KINDS] = {0};
	Nanos limited = 0;
	for (const Row *unit; (unit = table_next(units));) {
		row_summand(unit, column_of(unit, "cost_ms"), &limited);
		row_summand(unit, column_of(unit, "backend_ms"), &limited);
		add_unit(totals, unit);
	}
	Nanos all = 0;
	for (WorkKind work = FRONTEND; work < WORK_KINDS; work++)
		all += totals[work];
	put_header(out, "phase,work_ms,share");
	for (WorkKind work = FRONTEND; work < WORK_KINDS; work++) {
		if (!totals[work])
			continue;
		put_field(out, str_from(WORK_NAMES[work]));
		put_time(out, totals[work]);
		put_real(out, (double)totals[work] / (double)all);
		end_row(out);
	}
}
