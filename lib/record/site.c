#include "record/site.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "record/cargo.h"
#include "record/copy/copy.h"
#include "record/process.h"
#include "record/wrap.h"

static void
find_own_wrapper(BuildSite *site, const CargoCommand *command)
{
	const char *wrapper = env_copy("RUSTC_WRAPPER");
	if (!wrapper)
		wrapper = cargo_path_setting(command, "build.rustc-wrapper");
	else if (strchr(wrapper, '/'))
		wrapper = path_resolve(str_from(path_absolute(".")), str_from(wrapper));
	if (wrapper && is_compiler_cache(wrapper))
		site->left_out = path_base(str_from(wrapper)).ptr;
	else if (wrapper && *wrapper)
		site->wrapper = wrapper;
}

/* Moves this process, and the manifest that COMMAND names, into the copy. */
static void
enter_copy(const BuildSite *site, CargoCommand *command)
{
	cargo_keep_toolchain();
	const char *here = path_absolute(".");
	if (command->manifest)
		command->manifest = format_text("%s%s", site->tree,
		                                path_resolve(str_from(here), str_from(command->manifest)));
	const char *folder = format_text("%s%s", site->tree, here);
	if (chdir(folder) != 0)
		die_errno(folder);
	env_set("PWD", folder);
}

static const char *
path_setting(const char *key, const char *path)
{
	if (strpbrk(path, "\"\\") || (strpbrk(path, "{}") && !str_starts(str_from(path), STR("{"))))
		die("%s: cargo cannot take this path as its %s; set CARGO_TARGET_DIR", path, key);
	return format_text("--config=%s=\"%s\"", key, path);
}

/* Cargo may write the lock file, so one that was moved by the user's setting gets a copy. */
static const char *
private_lock_file(const BuildSite *site, const char *path)
{
	const char *copy = format_text("%s/Cargo.lock", site->work);
	if (access(path, F_OK) == 0 && access(copy, F_OK) != 0)
		file_save(copy, file_map(path));
	return copy;
}

static void
redirect_files(BuildSite *site, CargoCommand *command)
{
	if (cargo_path_setting(command, "build.artifact-dir"))
		WORDS_ADD(&site->redirections,
		          path_setting("build.artifact-dir", format_text("%s/artifacts", site->work)));
	if (!*site->tree)
		return;
	const char *lock = option_value(command->after, "--lockfile-path");
	if (lock)
		WORDS_ADD(&site->redirections, "--lockfile-path",
		          site->lock = private_lock_file(site, lock));
	else if ((lock = cargo_path_setting(command, "resolver.lockfile-path")))
		WORDS_ADD(&site->redirections, path_setting("resolver.lockfile-path",
		                                            site->lock = private_lock_file(site, lock)));
	option_remove(&command->after, "--lockfile-path");
}

BuildSite
site_enter(const char *work, CargoCommand *command)
{
	BuildSite site = {.work = path_absolute(work), .tree = copy_tree_of(work)};
	if (*site.tree)
		enter_copy(&site, command);
	site.metadata = cargo_metadata(command, format_text("%s/metadata.json", site.work));
	Str root = json_text(json_need(site.metadata, "workspace_root"));
	site.own_target = json_text(json_need(site.metadata, "target_directory"));
	site.target = *site.tree ? format_text("%.*s/" COPY_TARGET, STR_ARG(root))
	                         : format_text("%s/target", site.work);
	site.lock = format_text("%.*s/Cargo.lock", STR_ARG(root));
	redirect_files(&site, command);
	find_own_wrapper(&site, command);
	/* A cargo that a build script starts would otherwise build in the user's folder. */
	if (!path_lies_in(site.own_target, root) || getenv("CARGO_TARGET_DIR"))
		env_set("CARGO_TARGET_DIR", site.target);
	/* Under make's jobserver, cargo's number of jobs would not be the limit. */
	static const char *const jobservers[] = {"CARGO_MAKEFLAGS", "MAKEFLAGS", "MFLAGS"};
	for (size_t i = 0; i < COUNT_OF(jobservers); i++)
		env_set(jobservers[i], NULL);
	return site;
}

Words
site_options(const BuildSite *site, const char *below)
{
	Words options = {0};
	WORDS_ADD(&options, "--target-dir", format_text("%s%s", site->target, below));
	const char *build = *site->tree ? "{workspace-root}/" COPY_TARGET : site->target;
	if (json_get(site->metadata, "build_directory"))
		WORDS_ADD(&options, path_setting("build.build-dir", format_text("%s%s", build, below)));
	words_add_range(&options, site->redirections, 0, site->redirections.count);
	return options;
}
