#include "read/cargo/manifest.h"

#include <unistd.h>

#include "base/file.h"
#include "base/path.h"

/* Cargo also takes a key with underscores for its hyphens. */
static const Toml *
get_either(const Toml *table, const char *key, const char *old_key)
{
	return toml_get(table, key) ? toml_get(table, key) : toml_get(table, old_key);
}

/* The [workspace] that the package in FOLDER inherits from, or null. */
static const Toml *
find_workspace(const Manifest *manifest, Str folder)
{
	Str named = toml_text(toml_get(toml_get(manifest->document, "package"), "workspace"));
	for (folder = str_from(path_resolve(folder, named)); folder.len; folder = path_folder(folder)) {
		const char *path = format_text("%.*s/Cargo.toml", STR_ARG(folder));
		const Toml *document = access(path, R_OK) ? NULL : toml_parse(file_read(path), path);
		if (toml_get(document, "workspace"))
			return toml_get(document, "workspace");
	}
	return NULL;
}

static Str
defaults_setting(const Toml *entry)
{
	return toml_text(get_either(entry, "default-features", "default_features"));
}

/* A member can turn the default features on again, but not off. */
static void
describe(Dependency *dependency)
{
	const Toml *origin = dependency->inherited ? dependency->inherited : dependency->entry;
	Str package = toml_text(toml_get(origin, "package"));
	dependency->package = package.len ? package : dependency->name;
	dependency->is_optional =
	    str_equal(toml_text(toml_get(dependency->entry, "optional")), STR("true"));
	dependency->has_defaults = !str_equal(defaults_setting(origin), STR("false")) ||
	                           str_equal(defaults_setting(dependency->entry), STR("true"));
	const Toml *entries[] = {dependency->inherited, dependency->entry};
	for (size_t i = 0; i < COUNT_OF(entries); i++)
		for (const Toml *name = toml_first(toml_get(entries[i], "features")); name;
		     name = name->next)
			VEC_PUSH(dependency->features, name->text);
}

static void
add_dependencies(Manifest *manifest, const Toml *table, Str platform)
{
	const Toml *lists[] = {
	    [DEPENDENCY_NORMAL] = toml_get(table, "dependencies"),
	    [DEPENDENCY_DEV] = get_either(table, "dev-dependencies", "dev_dependencies"),
	    [DEPENDENCY_BUILD] = get_either(table, "build-dependencies", "build_dependencies"),
	};
	for (DependencyKind kind = 0; kind < COUNT_OF(lists); kind++)
		for (const Toml *entry = toml_first(lists[kind]); entry; entry = entry->next)
			VEC_PUSH(manifest->dependencies,
			         (Dependency){entry->key, .kind = kind, .platform = platform,
			                      .table = lists[kind]->key, .entry = entry});
}

Manifest
manifest_read(Str folder)
{
	Manifest manifest = {.path = format_text("%.*s/Cargo.toml", STR_ARG(folder))};
	manifest.text = file_read(manifest.path);
	manifest.document = toml_parse(manifest.text, manifest.path);
	add_dependencies(&manifest, manifest.document, STR(""));
	for (const Toml *target = toml_first(toml_get(manifest.document, "target")); target;
	     target = target->next)
		add_dependencies(&manifest, target, target->key);
	const Toml *workspace = NULL;
	for (size_t i = 0; i < manifest.dependencies.count; i++) {
		Dependency *dependency = &manifest.dependencies.items[i];
		if (toml_get(dependency->entry, "workspace")) {
			workspace = workspace ? workspace : find_workspace(&manifest, folder);
			dependency->inherited =
			    toml_find(toml_get(workspace, "dependencies"), dependency->name);
		}
		describe(dependency);
	}
	return manifest;
}
