#include "analyse/split/tables.h"

#include <stdlib.h>

#include "analyse/split/chores.h"
#include "analyse/split/verdict.h"
#include "base/file.h"

static const char *const obstacle_names[OBSTACLE_COUNT] = {"cycle", "anchor", "constant",
                                                           "program"};

static Str
unit_name(const Planner *planner, Id unit)
{
	return build_name(&planner->forecast.build, unit);
}

static Str
part_name(const Planner *planner, Id part)
{
	const Part *parts = planner->plan.parts.items;
	return parts[parts[part].original].name;
}

/* The columns `unit` and `part`. */
static void
put_part(const Planner *planner, Id part, TableWriter *out)
{
	put_field(out, unit_name(planner, planner->plan.parts.items[part].origin));
	put_field(out, part_name(planner, part));
}

static Nanos
saving(Nanos before, Nanos after)
{
	return after == UNKNOWN ? UNKNOWN : before - after;
}

static void
put_new_crates(const Planner *planner, Id unit, TableWriter *out)
{
	int64_t count = 0;
	for (Id id = (Id)planner->plan.codebase->build.units.count; id < planner->plan.parts.count;
	     id++) {
		Part part = planner->plan.parts.items[id];
		count += part.original == id && (unit == NO_ID || part.origin == unit);
	}
	put_count(out, count);
}

static void
put_change(Nanos before, Nanos after, TableWriter *out)
{
	put_time(out, before);
	put_time(out, after);
	put_time(out, saving(before, after));
}

void
put_verdicts(const Planner *planner, TableWriter *out)
{
	put_header(out, "unit,package,cost_ms,verdict,new_crates,before_ms,after_ms,saves_ms,reason");
	for (size_t i = 0; i < planner->findings.count; i++) {
		const Finding *finding = &planner->findings.items[i];
		put_field(out, unit_name(planner, finding->unit));
		put_field(out, planner->plan.codebase->recording->facts[finding->unit].package);
		put_time(out, planner->plan.codebase->build.units.items[finding->unit].cost);
		put_field(out, str_from(split_verdict_names[finding->verdict]));
		put_new_crates(planner, finding->unit, out);
		put_change(finding->before, finding->after, out);
		put_text(out, str_from(finding->reason));
		end_row(out);
	}
}

static void
put_total(const Planner *planner, TableWriter *out)
{
	Nanos after = planner->forecast.wall;
	Nanos before = planner->findings.count ? planner->findings.items[0].before : after;
	put_header(out, "jobs,new_crates,before_ms,after_ms,saves_ms,saves_share");
	put_count(out, planner->forecaster.setup.jobs);
	put_new_crates(planner, NO_ID, out);
	put_change(before, after, out);
	put_real(out, (double)(before - after) / (double)before);
	end_row(out);
}

static void
put_parts(const Planner *planner, TableWriter *out)
{
	const Codebase *codebase = planner->plan.codebase;
	put_header(out, "unit,symbol,part");
	for (Id id = 0; id < codebase->symbol_count; id++) {
		if (!codebase->symbols[id].is_listed)
			continue;
		put_field(out, unit_name(planner, codebase->symbols[id].unit));
		put_field(out, codebase->symbols[id].path);
		put_field(out, part_name(planner, planner->plan.part_of[id]));
		end_row(out);
	}
}

static void
put_moves(const Planner *planner, TableWriter *out)
{
	const Codebase *codebase = planner->plan.codebase;
	put_header(out, "unit,part,module,kind,title,work_ms");
	for (size_t i = 0; i < planner->moves.count; i++) {
		const Move *move = &planner->moves.items[i];
		Str path = move_path(codebase, move);
		put_part(planner, move->part, out);
		put_field(out, path);
		put_field(out, move->symbol == NO_ID ? STR("module") : STR("item"));
		put_text(out, move->symbol == NO_ID ? path
		                                    : str_from(title_of(&codebase->symbols[move->symbol])));
		put_time(out, move->time);
		end_row(out);
	}
}

static void
add_listed(Buf *list, Str item)
{
	if (list->len)
		buf_add_char(list, ',');
	buf_add(list, item);
}

/* The crates that PART names in its manifest: the other parts of its origin, or all the rest. */
static void
put_crate_deps(const Planner *planner, Id part, bool are_siblings, TableWriter *out)
{
	const Plan *plan = &planner->plan;
	IdList deps = planner->forecast.build.units.items[part].deps;
	Buf list = {0};
	for (size_t i = 0; i < deps.count; i++) {
		Id dep = deps.items[i], origin = plan->parts.items[dep].origin;
		if ((origin == plan->parts.items[part].origin) != are_siblings ||
		    planner->forecast.build.units.items[dep].kind == UNIT_RUN)
			continue;
		buf_add(&list, list.len ? STR(", ") : STR(""));
		buf_add(&list, plan->is_split[origin] ? part_name(planner, dep)
		                                      : plan->codebase->recording->facts[dep].package);
	}
	put_field(out, buf_str(&list));
	free(list.ptr);
}

static void
put_crates(const Planner *planner, TableWriter *out)
{
	const Plan *plan = &planner->plan;
	int64_t *symbols = xcalloc(plan->parts.count, sizeof *symbols);
	for (Id id = 0; id < plan->codebase->symbol_count; id++)
		symbols[plan->part_of[id]] += is_item(&plan->codebase->symbols[id]);
	Simulator *simulator = simulator_new(&planner->forecast.build);
	const Schedule *schedule = simulate(simulator, &planner->forecaster.setup);
	put_header(
	    out,
	    "unit,part,is_new,new_unit,symbols,start_ms,finish_ms,frontend_ms,cost_ms,needs,others");
	for (size_t i = 0; i < schedule->count; i++) {
		Id part = schedule->order[i];
		if (!plan->is_split[plan->parts.items[part].origin] ||
		    plan->parts.items[part].original != part)
			continue;
		put_part(planner, part, out);
		put_count(out, plan->parts.items[part].origin != part);
		put_field(out, unit_name(planner, part));
		put_count(out, symbols[part]);
		put_time(out, schedule->slots[part].start);
		put_time(out, schedule->slots[part].finish);
		put_time(out, planner->forecast.build.units.items[part].frontend);
		put_time(out, planner->forecast.build.units.items[part].cost);
		put_crate_deps(planner, part, true, out);
		put_crate_deps(planner, part, false, out);
		end_row(out);
	}
	simulator_free(simulator);
	free(symbols);
}

static void
put_blockers(const Planner *planner, TableWriter *out)
{
	const Symbol *symbols = planner->plan.codebase->symbols;
	put_header(out, "unit,from,to,obstacle,step,frees_ms,saves_ms,from_title,to_title,file");
	for (size_t i = 0; i < planner->blockers.count; i++) {
		const Blocker *blocker = &planner->blockers.items[i];
		const Symbol *from = &symbols[blocker->edge.from], *to = &symbols[blocker->edge.to];
		put_field(out, unit_name(planner, from->unit));
		put_field(out, from->path);
		put_field(out, to->path);
		put_field(out, str_from(obstacle_names[blocker->obstacle]));
		put_count(out, blocker->step);
		put_time(out, blocker->frees);
		put_time(out, blocker->saves);
		put_text(out, str_from(title_of(from)));
		put_text(out, str_from(title_of(to)));
		put_field(out, from->file);
		end_row(out);
	}
}

static void
put_units(const Planner *planner, TableWriter *out)
{
	const Build *build = &planner->forecast.build;
	Buf deps = {0};
	put_header(out,
	           "unit,package,kind,origin,deps,observed_start_ms,frontend_ms,cost_ms,metadata_ms,"
	           "backend_ms,codegen_ms,cgu_lowering,cgu_llvm,cgu_lto");
	for (Id id = 0; id < build->units.count; id++, deps.len = 0) {
		const Unit *unit = &build->units.items[id];
		Id origin = planner->plan.parts.items[id].origin;
		put_field(out, unit_name(planner, id));
		put_field(out, id == origin ? planner->plan.codebase->recording->facts[id].package
		                            : part_name(planner, id));
		put_field(out, str_from(unit_kind_names[unit->kind]));
		put_field(out, unit_name(planner, origin));
		for (size_t i = 0; i < unit->deps.count; i++)
			add_listed(&deps, unit_name(planner, unit->deps.items[i]));
		put_field(out, buf_str(&deps));
		put_time(out, unit->observed_start);
		put_time(out, unit->frontend);
		put_time(out, unit->cost);
		put_time(out, unit->metadata);
		put_time(out, unit->backend);
		put_time(out, unit->codegen.count ? unit->codegen.span : UNKNOWN);
		put_times(out, unit->codegen.lowering, unit->codegen.count);
		put_times(out, unit->codegen.llvm, unit->codegen.count);
		put_times(out, unit->codegen.lto, unit->codegen.lto_count);
		end_row(out);
	}
	free(deps.ptr);
}

static void
put_chores(const Planner *planner, Chores chores, TableWriter *out)
{
	put_header(out, "unit,part,chore,subject,file");
	for (size_t i = 0; i < chores.count; i++) {
		put_part(planner, chores.items[i].part, out);
		put_field(out, str_from(chore_names[chores.items[i].kind]));
		put_text(out, chores.items[i].subject);
		put_field(out, chores.items[i].file);
		end_row(out);
	}
}

void
write_plan(const Planner *planner, const char *folder, const char *workspace)
{
	static const struct {
		const char *name;
		void (*put)(const Planner *, TableWriter *);
	} tables[] = {{"parts", put_parts}, {"moves", put_moves},       {"crates", put_crates},
	              {"units", put_units}, {"blockers", put_blockers}, {"verdicts", put_verdicts},
	              {"total", put_total}};
	for (size_t i = 0; i < COUNT_OF(tables); i++) {
		TableWriter out = writer_create(format_text("%s/%s.tsv", folder, tables[i].name));
		tables[i].put(planner, &out);
		writer_close(&out);
	}
	TableWriter out = writer_create(format_text("%s/chores.tsv", folder));
	put_chores(planner, find_chores(&planner->plan, workspace), &out);
	writer_close(&out);
}
