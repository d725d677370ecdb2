/* Edits to cargo's settings, in the root manifest or the workspace's .cargo/config.toml. */
#include "base/file.h"
#include "base/folder.h"
#include "patch/edits.h"
#include "record/cargo.h"

#define RESTORING_PROFILE "debugging"

/* Cargo prefers the old name, if both are there. */
static const char *
config_file(const Draft *draft)
{
	const char *root = draft->lab->root;
	return format_text("%s/.cargo/config%s", root, has_file(root, ".cargo/config") ? "" : ".toml");
}

static const Toml *
setting_in(const char *file, TomlPath path)
{
	return toml_at(toml_parse(file_read(file), file), path);
}

/* A table holds a setting without quotes, and a spreadsheet writes FALSE. */
static Str
as_toml(Str value)
{
	if (str_equal_nocase(value, STR("true")) || str_equal_nocase(value, STR("false")))
		return value.len == strlen("true") ? STR("true") : STR("false");
	int64_t number;
	return parse_count(value, &number) ? value : toml_quote(value);
}

static void
set_in(Draft *draft, const char *file, TomlPath path, Str value)
{
	draft_write(draft, file, toml_set(file_read(file), path, value));
}

/* The configuration overrides the manifest. */
static const char *
home_of(const Draft *draft, TomlPath path)
{
	return setting_in(config_file(draft), path) ? config_file(draft) : root_manifest(draft);
}

const char *
set_setting(Draft *draft, Edit edit)
{
	TomlPath path = toml_path(edit.key);
	set_in(draft, home_of(draft, path), path, as_toml(edit.value));
	return NULL;
}

const char *
unset_setting(Draft *draft, Edit edit)
{
	const char *files[] = {config_file(draft), root_manifest(draft)};
	for (size_t i = 0; i < COUNT_OF(files); i++)
		draft_write(draft, files[i], toml_prune(file_read(files[i]), toml_path(edit.key), 0));
	return NULL;
}

static TomlPath
in_profile(Str profile, const char *key)
{
	return toml_path(str_from(format_text("profile.%.*s.%s", STR_ARG(toml_quote(profile)), key)));
}

/* A profile of that name that the user has already keeps its own values. */
const char *
add_restoring_profile(Draft *draft, Edit edit)
{
	TomlPath path = toml_path(edit.key);
	if (path.parts.count < 3)
		return "its key names no setting of a profile";
	Str profile = path.parts.items[1];
	Str name = str_equal(profile, STR("dev"))
	               ? STR(RESTORING_PROFILE)
	               : str_from(format_text("%.*s-" RESTORING_PROFILE, STR_ARG(profile)));
	const char *manifest = root_manifest(draft);
	if (!setting_in(manifest, in_profile(name, "inherits")))
		set_in(draft, manifest, in_profile(name, "inherits"), toml_quote(profile));
	path.parts.items[1] = name;
	if (!setting_in(manifest, path))
		set_in(draft, manifest, path, as_toml(edit.value));
	buf_printf(&draft->notes, "To have it back for one build, give cargo --profile %.*s.\n",
	           STR_ARG(name));
	return NULL;
}

const char *
set_config(Draft *draft, Edit edit)
{
	set_in(draft, config_file(draft), toml_path(edit.key), as_toml(edit.value));
	return NULL;
}

/* Cargo ignores build.rustflags once a platform has flags, so those get the new one if they exist.
 */
const char *
add_flag(Draft *draft, Edit edit)
{
	const char *file = config_file(draft);
	bool is_general =
	    !edit.key.len || cargo_setting(&draft->lab->command, "json", "build.rustflags").len;
	TomlPath path = toml_path(
	    is_general ? STR("build.rustflags")
	               : str_from(format_text("target.%.*s.rustflags", STR_ARG(toml_quote(edit.key)))));
	const Toml *old = setting_in(file, path);
	if (old && old->type == TOML_STRING)
		set_in(draft, file, path,
		       toml_quote(
		           str_from(format_text("%.*s -%.*s", STR_ARG(old->text), STR_ARG(edit.value)))));
	else
		draft_write(draft, file,
		            toml_include(file_read(file), path,
		                         str_from(format_text("-%.*s", STR_ARG(edit.value)))));
	return NULL;
}
