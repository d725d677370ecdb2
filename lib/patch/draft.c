#include "patch/draft.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"

struct DraftFile {
	const char *path;
	Str before;
	bool existed, is_patchable;
};

/* A link may lead to the user's own file, and git would not patch it either. */
static bool
is_patchable(const Draft *draft, const char *path)
{
	char *real = NULL;
	for (Str rest = str_from(path); !real; rest = path_folder(rest)) {
		path = format_text("%.*s", STR_ARG(rest));
		if (readlink(path, (char[1]){0}, 1) >= 0)
			return false;
		real = realpath(path, NULL);
	}
	return strcmp(real, path) == 0 && path_lies_in(str_from(path), str_from(draft->lab->top));
}

static const struct DraftFile *
file_of(Draft *draft, const char *path)
{
	for (size_t i = 0; i < draft->files.count; i++)
		if (strcmp(draft->files.items[i].path, path) == 0)
			return &draft->files.items[i];
	VEC_PUSH(draft->files, (struct DraftFile){path, file_read(path), access(path, F_OK) == 0,
	                                          is_patchable(draft, path)});
	return &VEC_LAST(draft->files);
}

void
draft_watch(Draft *draft, const char *path)
{
	file_of(draft, path);
}

void
draft_write(Draft *draft, const char *path, Str text)
{
	if (str_equal(text, file_read(path)))
		return;
	draft->writes++;
	if (!file_of(draft, path)->is_patchable)
		return;
	folder_make(format_text("%.*s", STR_ARG(path_folder(str_from(path)))), USUAL_FOLDER);
	file_save(path, text);
}

/* The first two lines of diff's output name the files. */
static Str
hunks_between(const Lab *lab, Str before, Str after)
{
	Words command = {0};
	WORDS_ADD(&command, "diff", "-u", format_text("%s/before", lab->site.work),
	          format_text("%s/after", lab->site.work));
	file_save(command.items[2], before);
	file_save(command.items[3], after);
	lab_run(lab, command);
	Str hunks = lab_output(lab);
	str_cut(&hunks, '\n');
	str_cut(&hunks, '\n');
	return hunks;
}

static void
add_diff(Buf *diff, const Lab *lab, const struct DraftFile *file, Str after)
{
	const char *name = file->path + strlen(lab->top) + 1;
	const char *end = strchr(name, ' ') ? "\t" : "";
	buf_printf(diff, "diff --git a/%s b/%s\n", name, name);
	if (file->existed)
		buf_printf(diff, "--- a/%s%s\n", name, end);
	else
		buf_printf(diff, "new file mode 100644\n--- /dev/null\n");
	buf_printf(diff, "+++ b/%s%s\n", name, end);
	buf_add(diff, hunks_between(lab, file->before, after));
}

const char *
draft_close(Draft *draft, Str *diff)
{
	Buf text = {0};
	const char *objection = NULL;
	for (size_t i = 0; i < draft->files.count; i++) {
		const struct DraftFile *file = &draft->files.items[i];
		bool is_lock = strcmp(file->path, draft->lab->site.lock) == 0;
		if (!file->is_patchable && !is_lock)
			objection = format_text("%s is a link, or lies outside the repository",
			                        file->path + strlen(draft->lab->site.tree));
		Str after = file_read(file->path);
		if (str_equal(after, file->before))
			continue;
		if (file->is_patchable && (!is_lock || draft->has_lock))
			add_diff(&text, draft->lab, file, after);
		if (file->existed)
			file_save(file->path, file->before);
		else
			unlink(file->path);
	}
	*diff = buf_str(&text);
	return objection;
}

const Json *
first_member(const Draft *draft)
{
	return json_elements(json_need(draft->lab->site.metadata, "packages"));
}

const Json *
member_named(const Draft *draft, Str name)
{
	const Json *member = first_member(draft);
	while (member && !str_equal(json_text(json_need(member, "name")), name))
		member = member->next;
	return member;
}

Str
member_folder(const Json *member)
{
	return path_folder(json_text(json_need(member, "manifest_path")));
}

const char *
root_manifest(const Draft *draft)
{
	return format_text("%s/Cargo.toml", draft->lab->root);
}
