#include "record/work.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "read/cargo/command.h"
#include "read/cargo/described.h"
#include "read/cargo/rustc.h"
#include "read/cargo/timings.h"
#include "record/copy/copy.h"
#include "record/planned.h"
#include "record/timeline.h"

/* Paths, each with the unit that makes it. */
typedef struct {
	Interner paths;
	Id *units;
} Outputs;

typedef struct {
	Interner folders;
	VEC(Json) packages; /* by folder */
} Members;

Str
work_variable(const WorkFolder *work, Id unit, const char *name)
{
	const char *value = words_lookup(work->captures.items[unit].environment, name);
	return str_from(value ? value : "");
}

Id
work_compilation_of(const WorkFolder *work, Id unit)
{
	const CargoUnit *own = &work->build.units.items[unit];
	return own->kind == UNIT_RUN && own->deps.count ? own->deps.items[0] : unit;
}

/* Returns the first of the workspace's packages. */
static const Json *
read_metadata(WorkFolder *work, const char *folder)
{
	const char *path = format_text("%s/metadata.json", folder);
	if (access(path, F_OK) != 0)
		die("%s: not a work folder of 'rustc-wrap -w'; name one, or a report of cargo's", folder);
	const Json *metadata = json_parse(file_map(path), (Place){path, 1}, &work->build.arena);
	work->workspace = json_text(json_need(metadata, "workspace_root"));
	return json_elements(json_need(metadata, "packages"));
}

static Members
list_members(const Json *packages)
{
	Members members = {0};
	for (const Json *package = packages; package; package = package->next) {
		intern(&members.folders, path_folder(json_text(json_need(package, "manifest_path"))));
		VEC_PUSH(members.packages, *package);
	}
	return members;
}

/* Only a member has targets other than its library, and only cargo's metadata tells their kind. */
static void
read_role(CargoUnit *unit, const Json *package, Str source)
{
	for (const Json *target = json_elements(json_need(package, "targets")); target;
	     target = target->next) {
		Str name = json_text(json_need(target, "name"));
		if (!is_crate_name_of(unit->crate, name))
			continue;
		char *path = path_resolve(STR(""), json_text(json_need(target, "src_path")));
		if (str_equal(str_from(path), source)) {
			unit->role = report_role(target);
			unit->target = name;
		}
		free(path);
	}
}

static void
read_compilation(WorkFolder *work, Id id, const Json *member)
{
	CargoUnit *unit = &work->build.units.items[id];
	const Capture *capture = &work->captures.items[id];
	unit->kind = rustc_kind(capture->command, capture->environment);
	unit->is_test = rustc_is_test(capture->command);
	unit->crate = str_from(option_value(capture->command, "--crate-name"));
	unit->opt_level = str_from(rustc_opt_level(capture->command));
	unit->features = rustc_features(capture->command);
	unit->settings = rustc_settings(capture->command);
	unit->identity = str_from(rustc_output(capture->command, "lib", ""));

	Str source =
	    str_from(path_resolve(str_from(capture->cwd), str_from(rustc_source(capture->command))));
	Str base = member ? work->workspace : work_variable(work, id, "CARGO_MANIFEST_DIR");
	unit->source = str_from(path_relative(base, source));
	if (member)
		read_role(unit, member, source);
}

static void
read_unit(WorkFolder *work, const Members *members, const char *folder)
{
	Id id = (Id)work->captures.count;
	VEC_PUSH(work->captures, capture_load(folder));
	CargoUnit *unit = cargo_add_unit(&work->build);
	unit->package = work_variable(work, id, "CARGO_PKG_NAME");
	unit->version = work_variable(work, id, "CARGO_PKG_VERSION");
	Id member = intern_find(&members->folders, work_variable(work, id, "CARGO_MANIFEST_DIR"));
	unit->member = member < members->packages.count;
	if (VEC_LAST(work->captures).command.count > 1) {
		read_compilation(work, id, unit->member ? &members->packages.items[member] : NULL);
	} else {
		unit->kind = UNIT_RUN;
		unit->opt_level = work_variable(work, id, "OPT_LEVEL");
		unit->identity = work_variable(work, id, "OUT_DIR");
	}
	VEC_PUSH(work->moments, times_load(folder, unit));
}

static Outputs
list_outputs(const WorkFolder *work)
{
	Outputs outputs = {.units = xcalloc(work->captures.count, sizeof(Id))};
	for (Id id = 0; id < work->captures.count; id++) {
		const CargoUnit *unit = &work->build.units.items[id];
		if (unit->kind == UNIT_BUILD_SCRIPT)
			outputs.units[intern(&outputs.paths, path_folder(unit->identity))] = id;
		else if (!unit->is_test && str_equal(unit->role, STR("lib")))
			outputs.units[intern(&outputs.paths, unit->identity)] = id;
	}
	return outputs;
}

/* The user's own flags can name crates that cargo did not build. Those are NO_ID. */
static Id
link_to_maker(CargoUnit *unit, const Outputs *outputs, Str path)
{
	Id output = intern_find(&outputs->paths, path);
	if (output == NO_ID)
		return NO_ID;
	VEC_PUSH(unit->deps, outputs->units[output]);
	return outputs->units[output];
}

/* An option is [MODIFIERS:]NAME=PATH. */
static void
link_externs(WorkFolder *work, Id id, const Outputs *outputs)
{
	CargoUnit *unit = &work->build.units.items[id];
	Words options = option_values(work->captures.items[id].command, "--extern");
	for (size_t i = 0; i < options.count; i++) {
		Str path = str_from(options.items[i]);
		Str name = str_cut(&path, '=');
		name = str_find(name, STR(":")) ? str_after(name, STR(":")) : name;
		const char *extension = str_find_last(path, STR("."));
		Id dep = extension ? link_to_maker(unit, outputs, str_between(path.ptr, extension)) : NO_ID;
		if (dep == NO_ID)
			continue;
		VEC_PUSH(work->externs.items[id], (Extern){name, dep});
		if (str_is_listed(name, text_in(unit->details, "unused_externs").ptr))
			VEC_PUSH(unit->unused, dep);
	}
	free(options.items);
}

static void
link_unit(WorkFolder *work, Id id, const Outputs *outputs)
{
	CargoUnit *unit = &work->build.units.items[id];
	VEC_PUSH(work->externs, (Externs){0});
	if (unit->kind == UNIT_RUN) {
		link_to_maker(unit, outputs,
		              path_folder(str_from(work->captures.items[id].command.items[0])));
		unit->features = work->build.units.items[work_compilation_of(work, id)].features;
		return;
	}
	link_to_maker(unit, outputs, work_variable(work, id, "OUT_DIR"));
	link_externs(work, id, outputs);
}

/* The run of its package's build script, which link_unit puts first; or NO_ID. */
static Id
script_run_of(const CargoBuild *build, Id id)
{
	IdList deps = build->units.items[id].deps;
	return deps.count && build->units.items[deps.items[0]].kind == UNIT_RUN ? deps.items[0] : NO_ID;
}

/*
 * A build script also waits for the scripts of its package's dependencies that have `links`.
 * Dev-dependencies do not count, so they are read off the script's user that has the fewest.
 */
static void
link_native_libraries(WorkFolder *work)
{
	CargoUnit *units = work->build.units.items;
	size_t count = work->build.units.count;
	const CargoUnit **users = xcalloc(count, sizeof(CargoUnit *));
	for (Id id = 0; id < count; id++) {
		Id run = script_run_of(&work->build, id);
		if (run != NO_ID && (!users[run] || units[id].deps.count < users[run]->deps.count))
			users[run] = &units[id];
	}
	for (Id run = 0; run < count; run++) {
		for (size_t i = 1; users[run] && i < users[run]->deps.count; i++) {
			Id other = script_run_of(&work->build, users[run]->deps.items[i]);
			if (other != NO_ID && work_variable(work, other, "CARGO_MANIFEST_LINKS").len &&
			    work->moments.items[other].finish <= work->moments.items[run].start)
				VEC_PUSH(units[run].deps, other);
		}
	}
	free(users);
}

/* That of the unit that started last: no macro or build script, which have a profile apart. */
static Str
opt_level(const WorkFolder *work)
{
	const CargoUnit *units = work->build.units.items;
	Id last = 0;
	for (Id id = 0; id < work->captures.count; id++)
		if (units[id].start > units[last].start)
			last = id;
	return units[last].opt_level;
}

static void
read_summary(WorkFolder *work, const char *folder)
{
	const char *cargo = format_text("%s/cargo", folder);
	Moments of_cargo = times_load(cargo, &(CargoUnit){0});
	work->build.paused = of_cargo.paused;
	work->build.startup = timeline_close_gaps(&work->build, work->moments.items) - of_cargo.start;
	work->build.command = str_from(command_describe(capture_load(cargo).command));
	work->build.opt_level = opt_level(work);
	timings_read_summary(
	    &work->build, file_map(format_text("%s/target/cargo-timings/cargo-timing.html", folder)));
}

static WorkFolder
read_units(const char *folder, bool skips_unfinished)
{
	WorkFolder work = {.build = cargo_build_new(), .tree = copy_tree_of(folder)};
	Members members = list_members(read_metadata(&work, folder));
	Words captures = folder_list(format_text("%s/units", folder));
	for (size_t i = 0; i < captures.count; i++)
		if (!skips_unfinished || has_file(captures.items[i], "times.tsv"))
			read_unit(&work, &members, captures.items[i]);
	return work;
}

WorkFolder
work_read_finished(const char *folder)
{
	return read_units(folder, true);
}

WorkFolder
work_read(const char *folder)
{
	WorkFolder work = read_units(folder, false);
	if (!work.captures.count)
		die("%s: cargo compiled nothing; name a package or target to build", folder);
	Outputs outputs = list_outputs(&work);
	for (Id id = 0; id < work.captures.count; id++)
		link_unit(&work, id, &outputs);
	link_native_libraries(&work);
	if (has_file(folder, "unit-graph.json"))
		planned_complete(&work, format_text("%s/unit-graph.json", folder));
	read_summary(&work, folder);
	return work;
}
