#include "patch/entries.h"

#include "base/file.h"

static Entry
entry_in(const char *file, TomlPath table, Str name)
{
	table.in_header = table.parts.count;
	return (Entry){file, toml_path_to(table, name)};
}

Entry
own_entry(const Manifest *manifest, const Dependency *dependency)
{
	TomlPath table = {0};
	if (dependency->platform.len)
		table = toml_path_to(toml_path(STR("target")), dependency->platform);
	return entry_in(manifest->path, toml_path_to(table, dependency->table), dependency->name);
}

Entry
origin_entry(const Draft *draft, const Manifest *manifest, const Dependency *dependency)
{
	if (!dependency->inherited)
		return own_entry(manifest, dependency);
	return entry_in(root_manifest(draft), toml_path(STR("workspace.dependencies")),
	                dependency->name);
}

static const Toml *
node_of(Entry entry)
{
	return toml_at(toml_parse(file_read(entry.file), entry.file), entry.path);
}

const Toml *
entry_get(Entry entry, const char *key)
{
	const Toml *node = node_of(entry);
	bool is_bare = node && node->type == TOML_STRING && strcmp(key, "version") == 0;
	return is_bare ? node : toml_get(node, key);
}

/* The text of ENTRY's file, with ENTRY as a table. */
static Str
expanded(Entry entry)
{
	const Toml *node = node_of(entry);
	Str text = file_read(entry.file);
	if (node && node->type != TOML_STRING)
		return text;
	return toml_set(text, entry.path,
	                node ? str_from(format_text("{ version = %.*s }", STR_ARG(node->written)))
	                     : STR("{}"));
}

/* Writes TEXT, where ENTRY becomes a bare version if it is an inline table of nothing else. */
static void
write_collapsed(Draft *draft, Entry entry, Str text)
{
	const Toml *node = toml_at(toml_parse(text, entry.file), entry.path);
	const Toml *version = toml_get(node, "version");
	if (version && node->type == TOML_INLINE && node->first == node->last)
		text = toml_set(text, entry.path, version->written);
	draft_write(draft, entry.file, text);
}

void
entry_set(Draft *draft, Entry entry, const char *key, Str value)
{
	write_collapsed(draft, entry,
	                toml_set(expanded(entry), toml_path_to(entry.path, str_from(key)), value));
}

void
entry_add_feature(Draft *draft, Entry entry, Str feature)
{
	draft_write(draft, entry.file,
	            toml_include(expanded(entry), toml_path_to(entry.path, STR("features")), feature));
}

void
entry_drop_feature(Draft *draft, Entry entry, Str feature)
{
	TomlPath list = toml_path_to(entry.path, STR("features"));
	Str before = file_read(entry.file);
	Str text = toml_exclude(before, list, feature);
	if (str_equal(text, before))
		return;
	bool is_empty = !toml_first(toml_at(toml_parse(text, entry.file), list));
	write_collapsed(draft, entry, is_empty ? toml_unset(text, list) : text);
}

const CargoUnit *
planned_library(const Draft *draft, Str package)
{
	const CargoUnit *units = draft->plan->units.items;
	const CargoUnit *found = NULL;
	for (const CargoUnit *user = units; user < units + draft->plan->units.count; user++)
		for (size_t i = 0; i < user->deps.count; i++) {
			const CargoUnit *dep = &units[user->deps.items[i]];
			if (str_equal(dep->package, package) && str_equal(dep->role, STR("lib")) &&
			    (!found || user->member == 1))
				found = dep;
		}
	return found;
}
