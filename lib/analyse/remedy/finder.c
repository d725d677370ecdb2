#include "analyse/remedy/finder.h"

#include <stdlib.h>

#include "analyse/remedy/price.h"

#define ALL_COLUMNS \
	"remedy,advice,change,unit,dep,frontend_ms,backend_ms,tail_ms,jobs,least_ms,saves_ms,basis," \
	"evidence,command,origin,kind,deps,observed_start_ms,cost_ms,codegen_ms," \
	"cgu_lowering,cgu_llvm,cgu_lto,footnote," RECIPE_COLUMNS

const char *const edit_names[EDIT_KIND_COUNT] = {
    "set",         "unset",      "restore",          "config",  "flag",   "remove",
    "feature-off", "feature-on", "build-feature-on", "require", "update", "merge-tests"};

Finder *
finder_open(Recording *recording, const char *shown_folder)
{
	Finder *finder = xcalloc(1, sizeof *finder);
	Header *header = xcalloc(1, sizeof *header);
	header->names = str_split(STR(ALL_COLUMNS), ',');
	Nanos wall = simulate_once(&recording->build, &recording->setup);
	*finder =
	    (Finder){recording,
	             shown_folder,
	             wall,
	             least_saving(wall),
	             filter_open(header),
	             .blank = {.header = header, .fields = xcalloc(header->names.count, sizeof(Str))}};
	finder->times = units_time_columns(&finder->out, header);
	filter_put_header(&finder->out);
	return finder;
}

void
finder_close(Finder *finder)
{
	filter_close(&finder->out);
}

static void
set_text(Finder *finder, const char *column, Str text)
{
	filter_set_text(&finder->out, column_of(&finder->blank, column), text);
}

static void
set_time(Finder *finder, const char *column, Nanos time)
{
	filter_set_time(&finder->out, column_of(&finder->blank, column), time ? time : UNKNOWN);
}

static void
begin_row(Finder *finder, const Remedy *remedy, Str change, Edge edge)
{
	const Build *build = remedy->build ? remedy->build : &finder->recording->build;
	filter_begin(&finder->out, &finder->blank);
	set_text(finder, "remedy", str_from(remedy->kind));
	set_text(finder, "advice", buf_str(&remedy->advice));
	set_text(finder, "change", change);
	set_text(finder, "unit", build_name(build, edge.from));
	set_text(finder, "dep", build_name(build, edge.to));
}

static void
set_recipe(Finder *finder, const Recipe *recipe)
{
	set_text(finder, "patch", str_from(recipe->patch));
	set_text(finder, "risk", recipe->needs_review ? STR("review") : STR("safe"));
	set_text(finder, "subject", str_from(recipe->subject ? recipe->subject : ""));
	set_text(finder, "caveat", str_from(recipe->caveat ? recipe->caveat : ""));
	set_text(finder, "trial", str_from(recipe->trial ? recipe->trial : ""));
}

static void
put_edit(Finder *finder, const Remedy *remedy, Edit edit)
{
	begin_row(finder, remedy, STR("edit"), (Edge){NO_ID, NO_ID});
	set_text(finder, "edit", str_from(edit_names[edit.kind]));
	set_text(finder, "package", edit.package);
	set_text(finder, "key", edit.key);
	set_text(finder, "value", edit.value);
	filter_put(&finder->out);
}

static void
put_heading(Finder *finder, const Remedy *remedy)
{
	begin_row(finder, remedy, remedy->jobs ? STR("jobs") : STR(""), (Edge){remedy->unit, NO_ID});
	filter_set_count(&finder->out, column_of(&finder->blank, "jobs"),
	                 remedy->jobs ? remedy->jobs : UNKNOWN);
	set_time(finder, "least_ms", remedy->least);
	set_time(finder, "saves_ms", remedy->saves);
	set_text(finder, "basis",
	         remedy->trims.count || (remedy->is_footnote && remedy->saves) ? STR("estimated")
	                                                                       : STR("simulated"));
	set_text(finder, "evidence", buf_str(&remedy->evidence));
	set_text(finder, "command", buf_str(&remedy->command));
	set_text(finder, "footnote", remedy->is_footnote ? STR("1") : STR(""));
	if (remedy->recipe.edits.count)
		set_recipe(finder, &remedy->recipe);
	filter_put(&finder->out);
}

static void
put_change(Finder *finder, const Remedy *remedy, Str change, Edge edge)
{
	begin_row(finder, remedy, change, edge);
	filter_put(&finder->out);
}

void
put_remedy(Finder *finder, const Remedy *remedy)
{
	put_heading(finder, remedy);
	for (size_t i = 0; i < remedy->trims.count; i++) {
		Trim trim = remedy->trims.items[i];
		begin_row(finder, remedy, STR("trim"), (Edge){trim.unit, NO_ID});
		set_time(finder, "frontend_ms", trim.frontend);
		set_time(finder, "backend_ms", trim.backend);
		set_time(finder, "tail_ms", trim.tail);
		filter_put(&finder->out);
	}
	for (size_t i = 0; i < remedy->cuts.count; i++)
		put_change(finder, remedy, STR("cut"), remedy->cuts.items[i]);
	for (size_t i = 0; i < remedy->links.count; i++)
		put_change(finder, remedy, STR("link"), remedy->links.items[i]);
	for (size_t i = 0; i < remedy->dropped.count; i++)
		put_change(finder, remedy, STR("drop"), (Edge){remedy->dropped.items[i], NO_ID});
	for (size_t i = 0; i < remedy->recipe.edits.count; i++)
		put_edit(finder, remedy, remedy->recipe.edits.items[i]);
}

void
put_new_unit(Finder *finder, const Remedy *remedy, Id id, Id origin)
{
	const Build *build = remedy->build;
	const Unit *unit = &build->units.items[id];
	Buf deps = {0};
	for (size_t i = 0; i < unit->deps.count; i++)
		buf_printf(&deps, "%s%s", i ? "," : "", build_name(build, unit->deps.items[i]).ptr);
	begin_row(finder, remedy, STR("set"), (Edge){id, NO_ID});
	set_text(finder, "origin", build_name(build, origin));
	set_text(finder, "kind", str_from(unit_kind_names[unit->kind]));
	set_text(finder, "deps", buf_str(&deps));
	set_time(finder, "observed_start_ms", unit->observed_start);
	units_set_times(&finder->out, &finder->times, unit);
	filter_put(&finder->out);
	free(deps.ptr);
}

Nanos
generating_time(const Unit *unit)
{
	return unit->backend == UNKNOWN ? unit->cost - unit_frontend(unit) : unit->backend;
}

Nanos
trim_backend(const Finder *finder, Remedy *remedy, Id unit, int percent)
{
	Nanos time = generating_time(&finder->recording->build.units.items[unit]) / 100 * percent;
	if (time)
		VEC_PUSH(remedy->trims, (Trim){unit, .backend = time});
	return time;
}

bool *
find_program_units(const Recording *recording)
{
	const Build *build = &recording->build;
	Graph needs = build_graph(build);
	Id *order = build_order(build, &needs);
	bool *is_held = xcalloc(build->units.count, sizeof *is_held);
	bool *is_needed = xcalloc(build->units.count, sizeof *is_needed);
	for (size_t i = build->units.count; i-- > 0;) {
		Id id = order[i];
		UnitKind kind = build->units.items[id].kind;
		is_held[id] =
		    (is_held[id] || !is_needed[id]) && kind != UNIT_PROC_MACRO && kind != UNIT_BUILD_SCRIPT;
		Ids deps = graph_targets(&needs, id);
		for (const Id *dep = deps.items; dep < deps.items + deps.count; dep++) {
			is_needed[*dep] = true;
			is_held[*dep] |= is_held[id];
		}
	}
	free(is_needed);
	free(order);
	graph_free(&needs);
	return is_held;
}

bool
has_dear_unit(const Finder *finder)
{
	const Build *build = &finder->recording->build;
	for (Id id = 0; id < build->units.count; id++) {
		const Unit *unit = &build->units.items[id];
		if (could_matter(finder, MAX(unit->cost, unit_frontend(unit) + unit->backend)))
			return true;
	}
	return false;
}

void
add_argument(Buf *command, const char *prefix, Str text)
{
	buf_printf(command, " %s", prefix);
	add_shell_word(command, text);
}

void
add_table_path(Buf *command, const Finder *finder, const char *name)
{
	add_argument(command, "", str_from(finder->shown_folder));
	buf_printf(command, "%s%s", *name ? "/" : "", name);
}
