#include "record/inputs.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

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

/* FNV-1a, which unlike hash_bytes is the same in every release and on every machine. */
static void
put_hash(TableWriter *out, const char *path)
{
	struct stat status;
	if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, R_OK) == 0) {
		Str bytes = file_map(path);
		uint64_t hash = 0xcbf29ce484222325U;
		for (size_t i = 0; i < bytes.len; i++)
			hash = (hash ^ (unsigned char)bytes.ptr[i]) * 0x100000001b3U;
		file_unmap(bytes);
		/* The letter keeps a spreadsheet from taking it for a number. */
		buf_printf(&out->pending, "h%016" PRIx64, hash);
	}
	put_field(out, STR(""));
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
put_sources(const Work *work, Id id, TableWriter *out)
{
	const CargoUnit *unit = &work->build.units.items[id];
	const Capture *capture = &work->captures.items[id];
	Words files = unit->kind == UNIT_RUN ? watched_files(capture)
	                                     : depinfo_files(rustc_output(capture->command, "", ".d"));
	Str package = work_variable(work, id, "CARGO_MANIFEST_DIR");
	Interner kept = {0};
	for (size_t i = 0; i < files.count; i++) {
		Str path = str_from(path_resolve(str_from(capture->cwd), str_from(files.items[i])));
		if (was_built(capture, path.ptr) ||
		    !(path_lies_in(path, work->workspace) || path_lies_in(path, package)))
			continue;
		bool is_root = str_equal(path, work->workspace);
		intern(&kept, is_root ? STR(".") : str_from(path_relative(work->workspace, path)));
	}
	Id *order = intern_sorted(&kept);
	for (size_t i = 0; i < intern_count(&kept); i++) {
		put_field(out, unit->name);
		put_text(out, intern_key(&kept, order[i]));
		put_hash(out, path_resolve(work->workspace, intern_key(&kept, order[i])));
		end_row(out);
	}
	free(order);
	intern_free(&kept);
	free(files.items);
}

/* Cargo silences the lints of a package from a registry or from git. */
static bool
is_local(const Work *work, Id id)
{
	Words command = work->captures.items[work_compilation_of(work, id)].command;
	return work->build.units.items[id].member || !option_value(command, "--cap-lints");
}

void
inputs_put_sources(const Work *work, TableWriter *out)
{
	put_header(out, "unit,file,hash");
	Id *order = cargo_unit_order(&work->build);
	for (size_t i = 0; i < work->captures.count; i++)
		if (is_local(work, order[i]))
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
