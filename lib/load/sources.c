#include "load/sources.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/digest.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/text/plain.h"
#include "base/text/private.h"
#include "predict/schedule/units.h"

/* So many files, spread over the table, tell one workspace from another. */
enum { SAMPLED_FILES = 64 };

Sources
sources_read(TableReader *table, const Build *build)
{
	Sources sources = {0};
	Column unit = header_need(&table->header, STR("unit"));
	Column file = header_need(&table->header, STR("file"));
	Column hash = header_find(&table->header, STR("hash"));
	for (const Row *row; (row = table_next(table));)
		VEC_PUSH(sources, (Source){unit_of_row(build, row, unit),
		                           str_copy(&table->arena, row_name(row, file)),
		                           str_copy(&table->arena, row_text(row, hash))});
	return sources;
}

static bool
is_unchanged(const char *workspace, const Source *source)
{
	char *path = path_resolve(str_from(workspace), source->file);
	Digest digest = file_digest(path);
	bool is_same =
	    source->hash.len ? str_equal(source->hash, str_from(digest.text)) : !access(path, F_OK);
	free(path);
	return is_same;
}

/* A point for each file that is there, and one more if it is unchanged; 0 with under half there. */
static size_t
resemblance(const char *folder, Sources sources)
{
	size_t sampled = 0, present = 0, unchanged = 0;
	for (size_t i = 0; i < sources.count; i += sources.count / SAMPLED_FILES + 1) {
		const Source *source = &sources.items[i];
		if (str_starts(source->file, STR(HIDDEN_FOLDERS)) || str_equal(source->file, STR(".")))
			continue;
		sampled++;
		present += has_file(folder, source->file.ptr);
		unchanged += is_unchanged(folder, source);
	}
	return 2 * present >= sampled ? present + unchanged : 0;
}

static const char *
best_folder_around(const char *start, Sources sources)
{
	const char *best = NULL;
	size_t most = 0;
	for (Str rest = str_from(path_absolute(start)); rest.len; rest = path_folder(rest)) {
		const char *folder = format_text("%.*s", STR_ARG(rest));
		size_t points = has_file(folder, "Cargo.toml") ? resemblance(folder, sources) : 0;
		best = points > most ? folder : best;
		most = MAX(most, points);
	}
	return best;
}

const char *
find_workspace(const char *recording_folder, Sources sources)
{
	const char *around_recording = best_folder_around(recording_folder, sources);
	return around_recording ? around_recording : best_folder_around(".", sources);
}

/* A package far from the workspace is recorded by its own folder's name alone. */
static const char *
name_far_away(Sources sources, Str path)
{
	for (size_t i = 0; i < sources.count; i++) {
		Str tail = sources.items[i].file;
		if (str_eat(&tail, STR(HIDDEN_FOLDERS)) && str_ends(path, tail))
			return sources.items[i].file.ptr;
	}
	return NULL;
}

/* Without its workspace, a recording still answers for the names that it holds. */
static const char *
name_as_recorded(Sources sources, const char *file)
{
	if (access(file, F_OK) == 0)
		die("%s: this file is not of the recorded workspace; run this in that workspace", file);
	for (size_t i = 0; i < sources.count; i++)
		if (strcmp(sources.items[i].file.ptr, file) == 0)
			return file;
	die("%s: no such file", file);
}

/* The file itself may be a link, and rustc knows it by the link's name. */
const char *
source_name(const char *workspace, Sources sources, const char *file)
{
	if (!workspace)
		return name_as_recorded(sources, file);
	const char *found =
	    access(file, F_OK) == 0 ? file : path_resolve(str_from(workspace), str_from(file));
	if (access(found, F_OK) != 0)
		die("%s: no such file", file);
	Str base = path_base(str_from(found));
	const char *folder = path_absolute(format_text("%.*s.", (int)(base.ptr - found), found));
	Str path = str_from(path_resolve(str_from(folder), base));
	const char *far = path_lies_in(path, str_from(workspace)) ? NULL : name_far_away(sources, path);
	if (far)
		return far;
	char *name = path_relative(str_from(workspace), path);
	blank_controls(name, strlen(name));
	return name;
}

Str
first_changed_source(const char *workspace, Sources sources, Id unit)
{
	for (const Source *source = sources.items; source < sources.items + sources.count; source++)
		if (source->unit == unit && source->hash.len && !is_unchanged(workspace, source))
			return source->file;
	return STR("");
}
