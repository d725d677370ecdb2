/*
 * Every real folder in the tree is complete: each entry of the original is there, as a copy or as a
 * link. So a link can be replaced by a copy at any time, and the order of the requests is free.
 */
/* NOLINTBEGIN(misc-no-recursion): as deep as a path is long */
#include "record/copy/mirror.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/number.h"
#include "base/path.h"
#include "record/copy/files.h"
#include "record/copy/git.h"

/* Generated sources and small assets fit in the first; the largest vendored C libraries in the
 * second. */
static const Allowance SMALL = {1000, (int64_t)16 * MILLION};
static const Allowance SOURCES = {50000, (int64_t)500 * MILLION};
static const uint64_t MOST_OPTIONAL_BYTES = (uint64_t)250 * MILLION;

struct Wanted {
	const char *path;
	Keeping keeping;
};

static void place(Mirror *mirror, const char *path, Keeping keeping);

void
mirror_add(Mirror *mirror, const char *path, Keeping keeping)
{
	VEC_PUSH(mirror->queue, (struct Wanted){path, keeping});
}

static char *
in_tree(const Mirror *mirror, const char *path)
{
	return format_text("%s%s", mirror->tree, path);
}

static char *
folder_of(const char *path)
{
	return format_text("%.*s", STR_ARG(path_folder(str_from(path))));
}

static void
make_link(const char *target, const char *link)
{
	if (symlink(target, link) != 0)
		die_errno(link);
}

static bool
is_same_file(const char *a, const char *b)
{
	struct stat one;
	struct stat other;
	return stat(a, &one) == 0 && stat(b, &other) == 0 && one.st_dev == other.st_dev &&
	       one.st_ino == other.st_ino;
}

bool
is_cargo_home(const char *path)
{
	const char *home = getenv("CARGO_HOME");
	return is_same_file(
	    path, home ? home : format_text("%s/.cargo", getenv("HOME") ? getenv("HOME") : ""));
}

/* Cargo would find a configuration twice, and so double its lists, if it lay above the tree too. */
static bool
is_left_out(const Mirror *mirror, const char *path)
{
	Str name = path_base(str_from(path));
	if (str_equal(name, STR(".cargo")))
		return is_cargo_home(path) ||
		       path_lies_in(str_from(mirror->tree), path_folder(str_from(path)));
	return str_starts(name, STR(".cratetime-")) || strcmp(path, mirror->tree) == 0 ||
	       strcmp(path, mirror->work) == 0;
}

/* Returns whether the copy of the folder is new, and so empty. */
static bool
make_folder(const char *copy)
{
	struct stat status;
	if (lstat(copy, &status) == 0 && S_ISDIR(status.st_mode))
		return false;
	unlink(copy);
	folder_make(copy, USUAL_FOLDER);
	return true;
}

static void
link_entries(Mirror *mirror, const char *folder)
{
	Words entries = folder_list_all(folder);
	for (size_t i = 0; i < entries.count; i++)
		place(mirror, entries.items[i], KEEP_LINK);
	words_free(&entries);
}

const char *
mirror_open(Mirror *mirror, const char *path)
{
	if (*path)
		mirror_open(mirror, folder_of(path));
	const char *copy = in_tree(mirror, path);
	if (*path ? make_folder(copy) : !folder_list(copy).count)
		link_entries(mirror, path);
	return copy;
}

/*
 * Any `path = "..."` may name a package: a dependency, a patch, or one for the members to inherit.
 * It is asked for, and if absolute is made to lead into the tree.
 */
static void
copy_manifest(Mirror *mirror, const char *path, Str base, const struct stat *status)
{
	Buf text = {0};
	Str rest = file_map(path);
	for (const char *key; (key = str_find(rest, STR("path")));) {
		Str value = str_trim(str_between(key + strlen("path"), str_end(rest)));
		bool is_assigned = str_eat(&value, STR("="));
		value = str_trim(value);
		char quote = (char)(is_assigned && value.len ? value.ptr[0] : '\0');
		bool is_string = quote == '"' || quote == '\'';
		const char *start = is_string ? value.ptr + 1 : key + strlen("path");
		buf_add(&text, str_between(rest.ptr, start));
		rest = str_between(start, str_end(rest));
		if (!is_string)
			continue;
		value = rest;
		const char *named = path_resolve(base, str_cut(&value, quote));
		if (has_file(named, "Cargo.toml"))
			mirror_add(mirror, named, KEEP_COPY);
		else if (str_ends(str_from(named), STR(".rs")))
			mirror_add(mirror, folder_of(named), KEEP_IF_SMALL);
		else
			continue;
		buf_add(&text, str_starts(rest, STR("/")) ? str_from(mirror->tree) : STR(""));
	}
	buf_add(&text, rest);
	files_write(in_tree(mirror, path), buf_str(&text), status);
	free(text.ptr);
}

/* The folder from which the paths in the file start, if it is one that cargo reads; else null. */
static const char *
manifest_base(const char *path)
{
	Str text = str_from(path);
	bool is_one = str_eat_end(&text, STR("/Cargo.toml")) ||
	              str_eat_end(&text, STR("/.cargo/config")) ||
	              str_eat_end(&text, STR("/.cargo/config.toml"));
	return is_one && access(path, R_OK) == 0 ? format_text("%.*s", STR_ARG(text)) : NULL;
}

/* What a link among the sources leads to is a source too. */
static void
copy_link(Mirror *mirror, const char *path, const char *copy, Keeping keeping)
{
	char target[PATH_MAX] = {0};
	if (readlink(path, target, sizeof target - 1) < 0)
		die_errno(path);
	if (keeping == KEEP_COPY)
		mirror_add(mirror, path_resolve(path_folder(str_from(path)), str_from(target)),
		           KEEP_IF_SMALL);
	make_link(target[0] == '/' ? in_tree(mirror, target) : target, copy);
}

static bool
is_small(Mirror *mirror, const char *path)
{
	Allowance left = SMALL;
	if (mirror->optional_bytes > MOST_OPTIONAL_BYTES || !files_fit(path, &left))
		return false;
	mirror->optional_bytes += (uint64_t)(SMALL.bytes - left.bytes);
	return true;
}

static bool
is_cache(const Mirror *mirror, const char *folder)
{
	return strcmp(folder, mirror->target) == 0 || has_file(folder, "CACHEDIR.TAG") ||
	       has_file(folder, ".rustc_info.json") || has_file(folder, ".cargo-lock");
}

/*
 * A build may read what an earlier one left in a target folder, such as a plug-in. It gets those
 * files, and none of cargo's own folders beside them, in which a nested cargo would write.
 */
static void
copy_cache(Mirror *mirror, const char *folder, Words entries)
{
	bool is_profile = has_file(folder, ".cargo-lock");
	for (size_t i = 0; i < entries.count; i++) {
		Str name = path_base(str_from(entries.items[i]));
		bool is_cargos = is_profile && (is_folder(entries.items[i]) || name.ptr[0] == '.' ||
		                                str_ends(name, STR(".d")));
		if (!is_cargos && !str_equal(name, STR("cratetime")))
			place(mirror, entries.items[i], KEEP_IF_SMALL);
	}
}

static bool
is_optional(const Mirror *mirror, const char *path)
{
	return intern_find(&mirror->optional, str_from(path)) != NO_ID ||
	       str_ends(str_from(path), STR("/node_modules"));
}

static void
copy_folder(Mirror *mirror, const char *folder)
{
	size_t known = intern_count(&mirror->copied);
	if (intern(&mirror->copied, str_from(folder)) < known)
		return;
	make_folder(in_tree(mirror, folder));
	Words entries = folder_list_all(folder);
	bool is_whole = !is_cache(mirror, folder) || has_file(folder, "Cargo.toml");
	if (!is_whole)
		copy_cache(mirror, folder, entries);
	for (size_t i = 0; is_whole && i < entries.count; i++) {
		bool may_be_large = is_optional(mirror, entries.items[i]);
		place(mirror, entries.items[i], may_be_large ? KEEP_IF_SMALL : KEEP_COPY);
	}
	words_free(&entries);
}

/* Whether the tree has more than a link at COPY. A link is removed, to make room. */
static bool
is_placed(const char *copy)
{
	struct stat status;
	if (lstat(copy, &status) != 0)
		return false;
	return !S_ISLNK(status.st_mode) || unlink(copy) != 0;
}

static void
place_folder(Mirror *mirror, const char *path, Keeping keeping)
{
	if (keeping == KEEP_COPY || is_cache(mirror, path) || is_small(mirror, path))
		copy_folder(mirror, path);
	else if (make_folder(in_tree(mirror, path)))
		link_entries(mirror, path);
}

static void
place_file(Mirror *mirror, const char *path, const char *copy, const struct stat *status,
           Keeping keeping)
{
	const char *base = S_ISREG(status->st_mode) ? manifest_base(path) : NULL;
	if (base)
		copy_manifest(mirror, path, str_from(base), status);
	else if (S_ISLNK(status->st_mode) && keeping != KEEP_LINK)
		copy_link(mirror, path, copy, keeping);
	else if (S_ISREG(status->st_mode) &&
	         (keeping == KEEP_COPY || (keeping == KEEP_IF_SMALL && is_small(mirror, path))))
		files_copy(path, copy);
	else
		make_link(path, copy);
}

/* Cargo's own files and git's are never links: their paths must lead into the tree. */
static void
place(Mirror *mirror, const char *path, Keeping keeping)
{
	struct stat status;
	if (is_left_out(mirror, path) ||
	    (strcmp(path, mirror->target) == 0 ? stat : lstat)(path, &status) != 0)
		return;
	char *copy = in_tree(mirror, path);
	bool is_new = !is_placed(copy);
	if (str_ends(str_from(path), STR("/.git"))) {
		if (is_new)
			git_copy(path, copy);
	} else if (S_ISDIR(status.st_mode) && keeping != KEEP_LINK) {
		place_folder(mirror, path, keeping);
	} else if (is_new && S_ISDIR(status.st_mode) && str_ends(str_from(path), STR("/.cargo"))) {
		make_folder(copy);
		link_entries(mirror, path);
	} else if (is_new) {
		place_file(mirror, path, copy, &status, keeping);
	}
	free(copy);
}
/* NOLINTEND(misc-no-recursion) */

/* What is too large to be sources is data, of which only the small parts are copied. */
static void
find_optional(Mirror *mirror, const char *folder)
{
	if (git_top(folder))
		git_add_ignored(&mirror->optional, folder);
	Words entries = folder_list(folder);
	for (size_t i = 0; i < entries.count; i++) {
		const char *path = entries.items[i];
		Allowance left = SOURCES;
		if (is_optional(mirror, path) || is_cache(mirror, path) || files_fit(path, &left))
			continue;
		Words parts = folder_list_all(path);
		if (!is_folder(path))
			VEC_PUSH(parts, path);
		for (size_t j = 0; j < parts.count; j++)
			intern(&mirror->optional, str_from(parts.items[j]));
	}
}

/* If the way to what is WANTED passes a link, that is made to lead into the tree, and followed. */
static bool
follow_link(Mirror *mirror, struct Wanted wanted)
{
	for (const char *end = wanted.path; *end;) {
		end += 1 + strcspn(end + 1, "/");
		const char *prefix = format_text("%.*s", (int)(end - wanted.path), wanted.path);
		char target[PATH_MAX] = {0};
		if (readlink(prefix, target, sizeof target - 1) < 0)
			continue;
		mirror_open(mirror, folder_of(prefix));
		place(mirror, prefix, KEEP_IF_SMALL);
		const char *rest = format_text("%s%s", target, end);
		mirror_add(mirror, path_resolve(path_folder(str_from(prefix)), str_from(rest)),
		           wanted.keeping);
		return true;
	}
	return false;
}

void
mirror_fill(Mirror *mirror)
{
	Interner seen = {0};
	for (size_t i = 0; i < mirror->queue.count; i++) {
		struct Wanted wanted = mirror->queue.items[i];
		size_t known = intern_count(&seen);
		if (intern_in(&seen, wanted.keeping, str_from(wanted.path)) < known ||
		    access(wanted.path, F_OK) != 0 || follow_link(mirror, wanted))
			continue;
		if (wanted.keeping == KEEP_COPY && is_folder(wanted.path) &&
		    intern_find(&mirror->copied, str_from(wanted.path)) == NO_ID)
			find_optional(mirror, wanted.path);
		mirror_open(mirror, folder_of(wanted.path));
		place(mirror, wanted.path, wanted.keeping);
	}
	intern_free(&seen);
}
