#include "record/inputs.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/path.h"
#include "read/cargo/depinfo.h"
#include "read/cargo/rustc.h"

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

static bool
lies_in(Str path, Str folder)
{
	return str_equal(path, folder) || path_eat_folder(&path, folder);
}

static void
put_sources(const Work *work, Id id, TableWriter *out)
{
	const CargoUnit *unit = &work->build.units.items[id];
	const Capture *capture = &work->captures.items[id];
	Words files = unit->kind == UNIT_RUN ? watched_files(capture)
	                                     : depinfo_files(rustc_output(capture->command, "", ".d"));
	Str work_folder = path_folder(path_folder(str_from(path_absolute(capture->folder))));
	Str package = work_variable(work, id, "CARGO_MANIFEST_DIR");
	Interner kept = {0};
	for (size_t i = 0; i < files.count; i++) {
		Str path = str_from(path_resolve(str_from(capture->cwd), str_from(files.items[i])));
		if (lies_in(path, work_folder) ||
		    !(lies_in(path, work->workspace) || lies_in(path, package)))
			continue;
		bool is_root = str_equal(path, work->workspace);
		intern(&kept, is_root ? STR(".") : str_from(path_relative(work->workspace, path)));
	}
	Id *order = intern_sorted(&kept);
	for (size_t i = 0; i < intern_count(&kept); i++) {
		put_field(out, unit->name);
		put_text(out, intern_key(&kept, order[i]));
		end_row(out);
	}
	free(order);
	intern_free(&kept);
	free(files.items);
}

void
inputs_put_sources(const Work *work, TableWriter *out)
{
	put_header(out, "unit,file");
	Id *order = cargo_unit_order(&work->build);
	for (size_t i = 0; i < work->captures.count; i++)
		if (work->build.units.items[order[i]].member)
			put_sources(work, order[i], out);
	free(order);
}

void
inputs_put_captures(const Work *work, TableWriter *out)
{
	put_header(out, "unit,capture");
	Id *order = cargo_unit_order(&work->build);
	for (size_t i = 0; i < work->captures.count; i++) {
		const CargoUnit *unit = &work->build.units.items[order[i]];
		if (unit->kind == UNIT_RUN)
			continue;
		put_field(out, unit->name);
		buf_add(&out->pending, STR("units/"));
		put_field(out, path_base(str_from(work->captures.items[order[i]].folder)));
		end_row(out);
	}
	free(order);
}
