#include "read/cargo/units.h"

#include <stdlib.h>

#include "base/rank.h"

CargoBuild
cargo_build_new(void)
{
	return (CargoBuild){
	    .jobs = UNKNOWN, .cores = UNKNOWN, .wall = UNKNOWN, .startup = UNKNOWN, .paused = UNKNOWN};
}

CargoUnit *
cargo_add_unit(CargoBuild *build)
{
	VEC_PUSH(build->units, (CargoUnit){.role = STR("lib"),
	                                   .member = UNKNOWN,
	                                   .root = UNKNOWN,
	                                   .start = UNKNOWN,
	                                   .frontend = UNKNOWN,
	                                   .cost = UNKNOWN,
	                                   .link = UNKNOWN});
	return &VEC_LAST(build->units);
}

Id *
cargo_unit_order(const CargoBuild *build)
{
	size_t count = build->units.count;
	Ranked *units = xcalloc(count, sizeof *units);
	for (Id id = 0; id < count; id++)
		units[id] =
		    (Ranked){least_first(build->units.items[id].start), build->units.items[id].name, id};
	return ranked_ids(units, count);
}

static void
put_deps(const CargoBuild *build, IdList deps, TableWriter *out)
{
	StrList names = {0};
	for (size_t i = 0; i < deps.count; i++)
		VEC_PUSH(names, build->units.items[deps.items[i]].name);
	VEC_SORT(names, compare_strs);
	for (size_t i = 0; i < names.count; i++) {
		if (i && str_equal(names.items[i], names.items[i - 1]))
			continue;
		if (i)
			buf_add_char(&out->pending, ',');
		buf_add(&out->pending, names.items[i]);
	}
	put_field(out, STR(""));
	free(names.items);
}

static void
put_unit(const CargoBuild *build, const CargoUnit *unit, TableWriter *out)
{
	put_field(out, unit->name);
	put_text(out, unit->package);
	put_text(out, unit->version);
	put_field(out, str_from(unit_kind_names[unit->kind]));
	put_deps(build, unit->deps, out);
	put_time(out, unit->start);
	put_time(out, unit->frontend);
	put_time(out, unit->cost);
	put_field(out, build->blockers_only ? STR("blockers") : STR("full"));
	put_text(out, unit->crate);
	put_count(out, unit->member);
	put_file(out, unit->source);
	put_text(out, unit->opt_level);
	put_time(out, unit->link);
	const Row *details = unit->details;
	for (Str columns = STR(DETAIL_COLUMNS); columns.len;) {
		Str column = str_cut(&columns, ',');
		put_field(out, details ? row_text(details, header_find(details->header, column)) : STR(""));
	}
	put_count(out, unit->root);
	put_text(out, unit->features);
	for (Str columns = STR(SETTING_COLUMNS), fields = unit->settings; str_cut(&columns, ',').len;)
		put_text(out, str_cut(&fields, '\t'));
	put_deps(build, unit->unused, out);
	end_row(out);
}

void
cargo_put_units(const CargoBuild *build, TableWriter *out)
{
	put_header(out, "unit,package,version,kind,deps,observed_start_ms,frontend_ms,cost_ms,graph,"
	                "crate,member,source,opt_level,link_ms," DETAIL_COLUMNS
	                ",root,features," SETTING_COLUMNS ",unused");
	Id *order = cargo_unit_order(build);
	for (size_t i = 0; i < build->units.count; i++)
		put_unit(build, &build->units.items[order[i]], out);
	free(order);
}

void
cargo_put_build(const CargoBuild *build, TableWriter *out)
{
	put_header(out,
	           "format,rustc,jobs,wall_ms,command,cores,profile,opt_level,startup_ms,paused_ms");
	put_count(out, RECORDING_FORMAT);
	put_text(out, build->rustc);
	put_count(out, build->jobs);
	put_time(out, build->wall);
	put_text(out, build->command);
	put_count(out, build->cores);
	put_text(out, build->profile);
	put_text(out, build->opt_level);
	put_time(out, build->startup);
	put_time(out, build->paused);
	end_row(out);
}
