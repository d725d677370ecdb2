#include "record/store.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/number.h"
#include "base/path.h"
#include "record/copy/copy.h"

#define SCRATCH_PREFIX ".cratetime-"
#define OWN_FILES ".files"

/* Another machine's process cannot be looked for, so it gets a day to finish. */
enum { FOREIGN_RUN_SECONDS = 24 * 3600, SWAP_TRIES = 5 };

static char *
parent_of(const char *path)
{
	return format_text("%.*s", STR_ARG(path_folder(str_from(path))));
}

/* The name of PATH, in FOLDER. */
static char *
moved_to(const char *folder, const char *path)
{
	return format_text("%s/%s", folder, path_base(str_from(path)).ptr);
}

static bool
exists(const char *path)
{
	struct stat status;
	return lstat(path, &status) == 0;
}

static void
move(const char *from, const char *to)
{
	if (rename(from, to) != 0)
		die_errno(from);
}

/* Deletes the replaced folder OLD, and moves what is the user's into its SUCCESSOR. */
static void
retire(const char *old, const char *successor)
{
	const char *list = format_text("%s/" OWN_FILES, old);
	for (Str rest = exists(list) ? file_map(list) : STR(""); rest.len;) {
		const char *path = path_resolve(str_from(old), str_cut(&rest, '\n'));
		if (path_lies_in(str_from(path), str_from(old)) && strcmp(path, list) != 0)
			remove(path);
	}
	unlink(list);
	Words kept = folder_list_all(old);
	for (size_t i = 0; i < kept.count; i++) {
		const char *path = moved_to(successor, kept.items[i]);
		while (exists(path))
			path = format_text("%s.old", path);
		move(kept.items[i], path);
	}
	rmdir(old);
}

void
scratch_clear(const char *scratch)
{
	Words aside = folder_list_all(format_text("%s/old", scratch));
	for (size_t i = 0; i < aside.count; i++) {
		const char *place = moved_to(parent_of(scratch), aside.items[i]);
		if (exists(place))
			retire(aside.items[i], place);
		else
			move(aside.items[i], place);
	}
	copy_remove(format_text("%s/timed", scratch));
	folder_remove(scratch);
}

static char *
own_prefix(void)
{
	struct utsname machine;
	uname(&machine);
	for (char *at = machine.nodename; *at; at++)
		*at = (char)(is_word(*at) ? *at : '_');
	return format_text(SCRATCH_PREFIX "%s-", machine.nodename);
}

static bool
was_abandoned(const char *path)
{
	Str name = path_base(str_from(path));
	struct stat status;
	if (!str_starts(name, STR(SCRATCH_PREFIX)) || lstat(path, &status) != 0 ||
	    !S_ISDIR(status.st_mode) || status.st_uid != geteuid())
		return false;
	int64_t owner;
	if (str_eat(&name, str_from(own_prefix())) && parse_count(name, &owner))
		return kill((pid_t)owner, 0) != 0 && errno == ESRCH;
	return is_digit(str_end(name)[-1]) && time(NULL) - status.st_mtime > FOREIGN_RUN_SECONDS;
}

/* The owner's number may be that of an earlier run, as it is each time in a container. */
char *
scratch_make(const char *folder, pid_t owner)
{
	char *scratch = format_text("%s/%s%ld", folder, own_prefix(), (long)owner);
	Words entries = folder_list_all(folder);
	for (size_t i = 0; i < entries.count; i++)
		if (strcmp(entries.items[i], scratch) == 0 || was_abandoned(entries.items[i]))
			scratch_clear(entries.items[i]);
	folder_make(scratch, PRIVATE_FOLDER);
	return scratch;
}

/* Why PLACE cannot be replaced, or null. */
static const char *
find_objection(const char *place, OutputKind kind)
{
	struct stat own;
	struct stat parent;
	if (stat(place, &own) != 0)
		return NULL;
	if (!S_ISDIR(own.st_mode))
		return "not a folder; name a new one with -o";
	if (folder_list_all(place).count &&
	    !(has_file(place, OWN_FILES) && has_file(place, kind.table)))
		return format_text("holds other files than %s; name a new or empty folder with -o",
		                   kind.noun);
	if (stat(format_text("%s/..", place), &parent) == 0 && parent.st_dev != own.st_dev)
		return "a mount point cannot be replaced; name a folder inside it with -o";
	return NULL;
}

/* With its parents made, and without symbolic links. */
static char *
real_place(const char *place)
{
	if (is_folder(place))
		return path_absolute(place);
	Str path = str_from(place);
	while (str_eat_end(&path, STR("/"))) {
	}
	for (size_t end = 1; end < path.len; end++)
		if (path.ptr[end] == '/')
			folder_make(format_text("%.*s", (int)end, path.ptr), USUAL_FOLDER);
	Str name = path_base(path);
	const char *parent = path_absolute(format_text("%.*s.", (int)(path.len - name.len), path.ptr));
	return path_resolve(str_from(parent), name);
}

char *
draft_begin(const char *place, OutputKind kind, pid_t owner)
{
	place = real_place(place);
	const char *objection = find_objection(place, kind);
	if (objection)
		die("%s: %s", place, objection);
	const char *drafts = format_text("%s/new", scratch_make(parent_of(place), owner));
	char *draft = moved_to(drafts, place);
	folder_make(drafts, USUAL_FOLDER);
	folder_make(draft, USUAL_FOLDER);
	return draft;
}

static const char *scratch_of_process;

static void
clear_at_exit(void)
{
	scratch_clear(scratch_of_process);
}

char *
draft_for_exit(const char *place, OutputKind kind)
{
	char *draft = draft_begin(place, kind, getpid());
	scratch_of_process = parent_of(parent_of(draft));
	atexit(clear_at_exit);
	return draft;
}

/* A folder comes after what it holds, so that the list can be removed in order. */
static void
list_files(Buf *list, const char *folder, size_t root_len) /* NOLINT(misc-no-recursion): ours */
{
	Words files = folder_list_all(folder);
	for (size_t i = 0; i < files.count; i++) {
		list_files(list, files.items[i], root_len);
		buf_printf(list, ".%s\n", files.items[i] + root_len);
	}
}

/* A rename never replaces a folder that has files, so another run can only make us try again. */
void
draft_publish(const char *draft, OutputKind kind)
{
	const char *scratch = parent_of(parent_of(draft));
	const char *place = moved_to(parent_of(scratch), draft);
	const char *aside = moved_to(format_text("%s/old", scratch), draft);
	Buf list = {0};
	list_files(&list, draft, strlen(draft));
	file_save(format_text("%s/" OWN_FILES, draft), buf_str(&list));
	folder_make(parent_of(aside), USUAL_FOLDER);
	for (int tries = 0; rename(draft, place) != 0; tries++) {
		const char *objection = find_objection(place, kind);
		if (tries == SWAP_TRIES)
			die("%s: %s", place,
			    objection
			        ? objection
			        : "cannot be replaced; check its permissions, or name another folder with -o");
		if (!objection && exists(aside))
			retire(aside, place);
		if (!objection)
			rename(place, aside);
	}
	scratch_clear(scratch);
}

void
publish_copy(const char *folder, const char *place, OutputKind kind)
{
	const char *draft = draft_for_exit(place, kind);
	Words files = folder_list(folder);
	for (size_t i = 0; i < files.count; i++)
		file_save(moved_to(draft, files.items[i]), file_map(files.items[i]));
	draft_publish(draft, kind);
}
