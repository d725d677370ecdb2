/* Edits to which dependencies a member has, and in which version. */
#include "base/file.h"
#include "base/path.h"
#include "patch/edits.h"
#include "patch/entries.h"
#include "patch/mentions.h"

/* The entry for every platform comes first. Of those for single ones, only a lone one is known to
 * be ours. */
static const Dependency *
dependency_on(const Manifest *manifest, Str package, DependencyKind kind)
{
	const Dependency *found = NULL;
	size_t count = 0;
	for (size_t i = 0; i < manifest->dependencies.count; i++) {
		const Dependency *dependency = &manifest->dependencies.items[i];
		if (!str_equal(dependency->package, package) || dependency->kind != kind)
			continue;
		if (!dependency->platform.len)
			return dependency;
		found = dependency;
		count++;
	}
	return count == 1 ? found : NULL;
}

static Str
crate_name_of(const Draft *draft, const Dependency *dependency)
{
	const CargoUnit *library = planned_library(draft, dependency->package);
	bool is_renamed = !str_equal(dependency->name, dependency->package);
	Str given = is_renamed || !library ? dependency->name : library->target;
	char *name = format_text("%.*s", STR_ARG(given));
	for (char *at = name; (at = strchr(at, '-'));)
		*at = '_';
	return str_from(name);
}

/* A target's root file may lie outside its package's folder. */
static Words
member_sources(const Json *member)
{
	Words files = source_files(member_folder(member));
	for (const Json *target = json_elements(json_need(member, "targets")); target;
	     target = target->next) {
		Str folder =
		    path_folder(str_from(path_resolve(STR(""), json_text(json_need(target, "src_path")))));
		Words more =
		    path_lies_in(folder, member_folder(member)) ? (Words){0} : source_files(folder);
		words_add_range(&files, more, 0, more.count);
	}
	return files;
}

static bool
is_inherited_by_any(const Draft *draft, Str name)
{
	for (const Json *member = first_member(draft); member; member = member->next) {
		Manifest manifest = manifest_read(member_folder(member));
		for (size_t i = 0; i < manifest.dependencies.count; i++)
			if (manifest.dependencies.items[i].inherited &&
			    str_equal(manifest.dependencies.items[i].name, name))
				return true;
	}
	return false;
}

/* The workspace's own entry goes with its last user. */
static void
drop_entry(Draft *draft, const Manifest *manifest, const Dependency *dependency)
{
	Entry entry = own_entry(manifest, dependency);
	draft_write(draft, entry.file, toml_prune(file_read(entry.file), entry.path, 0));
	Entry origin = origin_entry(draft, manifest, dependency);
	if (dependency->inherited && !is_inherited_by_any(draft, dependency->name))
		draft_write(draft, origin.file, toml_unset(file_read(origin.file), origin.path));
}

/* An entry that the tests have already keeps its version, and gains the features. */
static void
give_to_tests(Draft *draft, const Manifest *manifest, const Dependency *dependency)
{
	const Dependency *present = dependency_on(manifest, dependency->package, DEPENDENCY_DEV);
	for (size_t i = 0; present && i < dependency->features.count; i++)
		entry_add_feature(draft, own_entry(manifest, present), dependency->features.items[i]);
	if (present)
		return;
	Dependency moved = *dependency;
	moved.table = toml_get(manifest->document, "dev_dependencies") ? STR("dev_dependencies")
	                                                               : STR("dev-dependencies");
	Entry entry = own_entry(manifest, &moved);
	const Toml *old = dependency->entry;
	bool is_one_value = old->type == TOML_STRING || old->type == TOML_INLINE;
	entry.path.in_header += old->type == TOML_SECTION;
	Str text = file_read(entry.file);
	for (const Toml *part = is_one_value ? NULL : old->first; part; part = part->next)
		text = toml_set(text, toml_path_to(entry.path, part->key), part->written);
	draft_write(draft, entry.file, is_one_value ? toml_set(text, entry.path, old->written) : text);
}

/* The value is a list of PACKAGE/FEATURE. Only if WRITES are they asked for; else this only checks.
 */
static const char *
ask_directly(Draft *draft, const Manifest *manifest, Edit edit, bool writes)
{
	for (Str features = edit.value; features.len;) {
		Str feature = str_trim(str_cut(&features, ','));
		Str package = str_cut(&feature, '/');
		const Dependency *owner = dependency_on(manifest, package, DEPENDENCY_NORMAL);
		if (!owner || str_equal(package, edit.key))
			return format_text("it turns on %.*s/%.*s, which may change the program",
			                   STR_ARG(package), STR_ARG(feature));
		if (!writes)
			continue;
		entry_add_feature(draft, own_entry(manifest, owner), feature);
		buf_printf(&draft->notes, "The feature %.*s of %.*s is now asked for directly.\n",
		           STR_ARG(feature), STR_ARG(package));
	}
	return NULL;
}

static void
take_out(Draft *draft, const Manifest *manifest, const Dependency *dependency, Mention mention)
{
	bool moves = mention == MENTION_IN_TESTS && dependency->kind == DEPENDENCY_NORMAL;
	if (moves)
		give_to_tests(draft, manifest, dependency);
	drop_entry(draft, manifest, dependency);
	buf_printf(&draft->notes,
	           moves ? "%.*s moves from %.*s to dev-dependencies: only tests, examples or "
	                   "documentation name it.\n"
	                 : "%.*s goes from %.*s: rustc never loads it, and no source names it.\n",
	           STR_ARG(dependency->name), STR_ARG(dependency->table));
}

const char *
remove_dependency(Draft *draft, Edit edit)
{
	const Json *member = member_named(draft, edit.package);
	Str folder = member_folder(member);
	Manifest manifest = manifest_read(folder);
	const Dependency *dependency = dependency_on(&manifest, edit.key, DEPENDENCY_NORMAL);
	dependency = dependency ? dependency : dependency_on(&manifest, edit.key, DEPENDENCY_BUILD);
	dependency = dependency ? dependency : dependency_on(&manifest, edit.key, DEPENDENCY_DEV);
	if (!dependency)
		return "the manifest has no one entry for it";
	if (dependency->is_optional)
		return "it is optional, and so a part of the package's features";
	const char *file = NULL;
	Mention mention =
	    find_mention(folder, member_sources(member), crate_name_of(draft, dependency), &file);
	if (mention == MENTION_IN_CODE || (mention && dependency->kind == DEPENDENCY_DEV))
		return format_text("%s names it, perhaps under another cfg",
		                   path_relative(str_from(draft->lab->root), str_from(file)));
	const char *objection = ask_directly(draft, &manifest, edit, false);
	if (objection)
		return objection;
	take_out(draft, &manifest, dependency, mention);
	return ask_directly(draft, &manifest, edit, true);
}

/* VERSION with as many numbers as the OLD requirement has, and at least those that set it apart. */
static Str
in_style_of(Str old, Str version)
{
	size_t numbers = str_split(old, '.').count;
	version = str_cut(&version, '+');
	Str rest = version;
	for (size_t i = 1; rest.len && (str_equal(str_cut(&rest, '.'), STR("0")) || i < numbers);)
		i++;
	version.len -= rest.len + (rest.len > 0);
	return version;
}

const char *
require_version(Draft *draft, Edit edit)
{
	Manifest manifest = manifest_read(member_folder(member_named(draft, edit.package)));
	const char *objection =
	    format_text("%.*s does not ask for it by version", STR_ARG(edit.package));
	for (size_t i = 0; i < manifest.dependencies.count; i++) {
		const Dependency *dependency = &manifest.dependencies.items[i];
		Entry entry = origin_entry(draft, &manifest, dependency);
		const Toml *old =
		    str_equal(dependency->package, edit.key) ? entry_get(entry, "version") : NULL;
		if (!old)
			continue;
		entry_set(draft, entry, "version", toml_quote(in_style_of(old->text, edit.value)));
		objection = NULL;
	}
	return objection;
}
