#include "record/inputs.h"

#include <stdlib.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text/private.h"
#include "read/cargo/depinfo.h"
#include "read/cargo/rustc.h"
#include "record/copy/copy.h"

/* A script that names nothing to watch runs again after any change in its package. */
static Words
watched_files(const Capture *capture)
{
	Words files = {0};
	bool is_choosy = false;
	LineReader lines = lines_open(format_text("%s/output", capture->folder));
	for (Str line; lines_next(&lines, &line);) {
		line = str_trim(line);
		if (!str_eat(&line, STR("cargo::")) && !str_eat(&line, STR("cargo:")))
			continue;
		is_choosy |= str_starts(line, STR("rerun-if-"));
		if (str_eat(&line, STR("rerun-if-changed=")))
			VEC_PUSH(files, format_text("%.*s", STR_ARG(line)));
	}
	lines_close(&lines);
	if (!is_choosy)
		VEC_PUSH(files, ".");
	return files;
}

/*
 * The way from the workspace to a package far from it would name this machine's folders. It is far
 * if that way leads above the home folder. Then only the package's own folder is named.
 */
static Str
recorded_name(const WorkFolder *work, Str package, Str path)
{
	if (str_equal(path, work->workspace))
		return STR(".");
	Str common = work->workspace;
	while (!path_lies_in(path, common) && common.len)
		common = path_folder(common);
	const char *variable = getenv("HOME");
	Str home = str_from(variable ? variable : "/");
	bool is_far = common.len < work->workspace.len &&
	              path_eat_folder(&home, copy_original(work->tree, common));
	return str_from(is_far ? format_text(HIDDEN_FOLDERS "%.*s",
	                                     STR_ARG(str_skip(path, path_folder(package).len)))
	                       : path_relative(work->workspace, path));
}

/* In a private copy, a link leads to the target folder. */
static bool
was_built(const Capture *capture, const char *path)
{
	char *real = realpath(path, NULL);
	char *work = path_absolute(format_text("%s/../..", capture->folder));
	bool is_built = real && path_lies_in(str_from(real), str_from(work));
	free(real);
	free(work);
	return is_built;
}

static void
put_sources(const WorkFolder *work, Id id, TableWriter *out)
{
	const CargoUnit *unit = &work->build.units.items[id];
	const Capture *capture = &work->captures.items[id];
	Words files = unit->kind == UNIT_RUN ? watched_files(capture)
	                                     : depinfo_files(rustc_output(capture->command, "", ".d"));
	Str package = work_variable(work, id, "CARGO_MANIFEST_DIR");
	Interner kept = {0};
	for (size_t i = 0; i < files.count; i++) {
		Str path = str_from(path_resolve(str_from(capture->cwd), str_from(files.items[i])));
		if (!was_built(capture, path.ptr) &&
		    (path_lies_in(path, work->workspace) || path_lies_in(path, package)))
			intern(&kept, path);
	}
	Id *order = intern_sorted(&kept);
	for (size_t i = 0; i < intern_count(&kept); i++) {
		Str path = intern_key(&kept, order[i]);
		put_field(out, unit->name);
		put_file(out, recorded_name(work, package, path));
		Digest digest = file_digest(path.ptr);
		put_field(out, str_from(digest.text));
		end_row(out);
	}
	free(order);
	intern_free(&kept);
	free(files.items);
}

/* Cargo silences the lints of a package from a registry or from git. */
static bool
is_local(const WorkFolder *work, Id id)
{
	Words command = work->captures.items[work_compilation_of(work, id)].command;
	return work->build.units.items[id].member || !option_value(command, "--cap-lints");
}

void
inputs_put_sources(const WorkFolder *work, TableWriter *out)
{
	put_header(out, "unit,file,hash");
	Id *order = cargo_unit_order(&work->build);
	for (size_t i = 0; i < work->captures.count; i++)
		if (is_local(work, order[i]))
			put_sources(work, order[i], out);
	free(order);
}

void
inputs_put_captures(const WorkFolder *work, TableWriter *out)
{
	put_header(out, "unit,capture,output");
	Id *order = cargo_unit_order(&work->build);
	for (size_t i = 0; i < work->captures.count; i++) {
		const CargoUnit *unit = &work->build.units.items[order[i]];
		if (unit->kind == UNIT_RUN)
			continue;
		put_field(out, unit->name);
		buf_add(&out->pending, STR("units/"));
		put_field(out, path_base(str_from(work->captures.items[order[i]].folder)));
		put_text(out, path_base(unit->identity));
		end_row(out);
	}
	free(order);
}
