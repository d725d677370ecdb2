#include "record/copy/copy.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "record/capture.h"
#include "record/copy/git.h"
#include "record/copy/mirror.h"

#define TREE_PREFIX "cratetime-copy."

const char *
copy_tree_of(const char *work)
{
	char *tree = xcalloc(PATH_MAX, 1);
	bool is_link = readlink(format_text("%s/tree", work), tree, PATH_MAX - 1) > 0;
	return is_link && str_starts(path_base(str_from(tree)), STR(TREE_PREFIX)) ? tree : "";
}

Str
copy_original(const char *tree, Str path)
{
	str_eat(&path, str_from(tree));
	return path;
}

void
copy_remove(const char *work)
{
	const char *tree = copy_tree_of(work);
	if (!*tree)
		return;
	folder_remove(tree);
	unlink(format_text("%s/tree", work));
}

/* Cargo and rustup look in every folder above them, and anyone may write in the usual TMPDIR. */
static void
refuse_foreign_settings(const char *temporary, const char *here)
{
	static const char *const names[] = {".cargo/config.toml", ".cargo/config",
	                                    "rust-toolchain.toml", "rust-toolchain"};
	for (Str folder = str_from(temporary); !path_lies_in(str_from(here), folder);
	     folder = path_folder(folder)) {
		const char *path = format_text("%.*s", STR_ARG(folder));
		for (size_t i = is_cargo_home(format_text("%s/.cargo", path)) ? 2 : 0; i < COUNT_OF(names);
		     i++)
			if (has_file(path, names[i]))
				die("%s/%s: this would change a build in the private copy; set TMPDIR to a folder "
				    "that is not below it",
				    path, names[i]);
	}
}

static const char *
make_tree(const char *work, const char *here)
{
	const char *temporary = path_absolute(temporary_folder());
	refuse_foreign_settings(temporary, here);
	char *tree = format_text("%s/" TREE_PREFIX "XXXXXX", temporary[1] ? temporary : "");
	if (!mkdtemp(tree))
		die_errno(tree);
	capture_link(work, "tree", tree);
	return tree;
}

static const char *
text_of(const Json *object, const char *key)
{
	return format_text("%.*s", STR_ARG(json_text(json_need(object, key))));
}

/* A build script may write anywhere in its repository. One of dotfiles in the home does not count.
 */
static void
add_neighbours(Mirror *mirror, const char *root)
{
	const char *top = git_top(root);
	const char *home = getenv("HOME");
	if (!top || (home && strcmp(top, home) == 0))
		return;
	for (Str folder = path_folder(str_from(root)); path_lies_in(folder, str_from(top));
	     folder = path_folder(folder)) {
		Words entries = folder_list_all(format_text("%.*s", STR_ARG(folder)));
		for (size_t i = 0; i < entries.count; i++)
			mirror_add(mirror, entries.items[i], KEEP_IF_SMALL);
	}
}

void
copy_make(const char *work, const Json *metadata, const char *manifest)
{
	folder_make(work, PRIVATE_FOLDER);
	if (folder_list(work).count)
		die("%s: the folder is not empty; a copy needs a new one", work);
	work = path_absolute(work);
	const char *here = path_absolute(".");
	const char *root = text_of(metadata, "workspace_root");
	Mirror mirror = {make_tree(work, here), work, text_of(metadata, "target_directory"),
	                 .queue = {0}};
	mirror_add(&mirror, root, KEEP_COPY);
	for (const Json *member = json_elements(json_need(metadata, "packages")); member;
	     member = member->next)
		mirror_add(
		    &mirror,
		    format_text("%.*s", STR_ARG(path_folder(str_from(text_of(member, "manifest_path"))))),
		    KEEP_COPY);
	if (manifest)
		mirror_add(&mirror, path_resolve(str_from(here), str_from(manifest)), KEEP_COPY);
	add_neighbours(&mirror, root);
	mirror_fill(&mirror);
	mirror_open(&mirror, here);

	const char *target = format_text("%s/target", work);
	folder_make(target, USUAL_FOLDER);
	mirror_open(&mirror, format_text("%s/target", root));
	capture_link(format_text("%s%s", mirror.tree, root), COPY_TARGET, target);
}
