#include "record/copy/git.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "record/copy/files.h"
#include "record/process.h"

/* The copied files have new inodes and change times, which must not make git read them all again.
 */
#define SETTINGS "\n[core]\n\tcheckStat = minimal\n\ttrustctime = false\n\tfsmonitor = false\n"
#define OWN_WORKTREE "\tbare = false\n\tworktree = ..\n"

/* The folder that FILE names after PREFIX, from the folder BASE. */
static const char *
follow_pointer(const char *file, Str prefix, Str base)
{
	Str text = str_trim(file_map(file));
	str_eat(&text, prefix);
	return path_resolve(base, text);
}

static void
copy_state(const char *from, const char *to)
{
	folder_make(to, USUAL_FOLDER);
	Words entries = folder_list(from);
	for (size_t i = 0; i < entries.count; i++) {
		Str name = path_base(str_from(entries.items[i]));
		if (str_is_listed(name, "HEAD config index info logs packed-refs refs reftable shallow") ||
		    str_starts(name, STR("sharedindex.")))
			files_copy(entries.items[i], format_text("%s/%s", to, name.ptr));
	}
}

/* In a configuration the last value counts. */
static void
finish_repository(const char *from, const char *to, const char *settings)
{
	folder_make(format_text("%s/objects", to), USUAL_FOLDER);
	folder_make(format_text("%s/objects/info", to), USUAL_FOLDER);
	file_save(format_text("%s/objects/info/alternates", to),
	          str_from(format_text("%s/objects\n", from)));
	const char *config = format_text("%s/config", to);
	Str old = has_file(to, "config") ? file_map(config) : STR("");
	file_save(config, str_from(format_text("%.*s%s", STR_ARG(old), settings)));
}

void
git_copy(const char *from, const char *to)
{
	const char *own =
	    is_folder(from) ? from : follow_pointer(from, STR("gitdir: "), path_folder(str_from(from)));
	if (!has_file(own, "HEAD"))
		return;
	copy_state(own, to);
	if (!has_file(own, "commondir")) {
		finish_repository(own, to, SETTINGS OWN_WORKTREE);
		return;
	}
	const char *common = follow_pointer(format_text("%s/commondir", own), STR(""), str_from(own));
	const char *copy = format_text("%s/common", to);
	copy_state(common, copy);
	finish_repository(common, copy, SETTINGS);
	file_save(format_text("%s/commondir", to), STR("common\n"));
}

const char *
git_top(const char *folder)
{
	for (Str rest = str_from(folder); rest.len; rest = path_folder(rest)) {
		const char *candidate = format_text("%.*s", STR_ARG(rest));
		if (has_file(candidate, ".git"))
			return candidate;
	}
	return NULL;
}

/* env is there so that a machine without git merely gives no answer. */
void
git_add_ignored(Interner *paths, const char *folder)
{
	Words question = {0};
	WORDS_ADD(&question, "env", "git", "-C", folder, "-c", "core.fsmonitor=false", "ls-files", "-z",
	          "--others", "--ignored", "--exclude-standard", "--directory");
	for (Str rest = process_answer(question); rest.len;)
		intern(paths, str_from(path_resolve(str_from(folder), str_cut(&rest, '\0'))));
}
