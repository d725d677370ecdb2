/* Edits to the features that members ask of their dependencies. Their own are never changed. */
#include "analyse/deps/choices.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "patch/edits.h"
#include "patch/entries.h"
#include "patch/gates.h"
#include "patch/mentions.h"

enum { LONGEST_COMMENT = 300, LISTED_NAMES = 6 };

/* A pattern with one of these compiles without Unicode's tables, and then fails when it is used. */
static const char *const UNICODE_CLASSES[] = {
    "\\w", "\\d", "\\s", "\\b", "\\p{", "(?i", "case_insensitive"};

static Str
package_folder(const CargoUnit *library)
{
	Str folder = path_folder(library->identity);
	while (folder.len && !has_file(format_text("%.*s", STR_ARG(folder)), "Cargo.toml"))
		folder = path_folder(folder);
	return folder;
}

static Words
library_sources(const CargoUnit *library)
{
	return source_files(path_folder(library->identity));
}

static bool
lists(const Toml *array, Str feature)
{
	for (const Toml *element = toml_first(array); element; element = element->next)
		if (str_equal(element->text, feature))
			return true;
	return false;
}

/* Has ENTRY ask for each of the PARTS of a bundle that can be asked for. */
static void
spell_out(Draft *draft, Entry entry, const Toml *parts)
{
	for (const Toml *part = toml_first(parts); part; part = part->next)
		if (!str_find(part->text, STR("/")) && !str_starts(part->text, STR("dep:")))
			entry_add_feature(draft, entry, part->text);
}

/* FEATURES is the table of that name in the dependency's own manifest. */
static void
drop_from(Draft *draft, Entry entry, const Toml *features, Str feature)
{
	for (const Toml *bundle = toml_first(features); bundle; bundle = bundle->next) {
		if (!is_bundle(bundle->key) || !lists(bundle, feature) ||
		    !lists(entry_get(entry, "features"), bundle->key))
			continue;
		spell_out(draft, entry, bundle);
		entry_drop_feature(draft, entry, bundle->key);
	}
	entry_drop_feature(draft, entry, feature);
}

static void
drop_request(Draft *draft, const Manifest *manifest, const Dependency *dependency,
             const Toml *features, Str feature)
{
	Entry origin = origin_entry(draft, manifest, dependency);
	const Toml *defaults = toml_get(features, "default");
	if (dependency->has_defaults && lists(defaults, feature)) {
		entry_set(draft, origin, "default-features", STR("false"));
		spell_out(draft, origin, defaults);
	}
	drop_from(draft, origin, features, feature);
	drop_from(draft, own_entry(manifest, dependency), features, feature);
}

/* What the package's author wrote above FEATURE. A published package keeps that in a second
 * manifest. */
static void
add_comment(Buf *notes, Str folder, Str feature)
{
	const char *original = format_text("%.*s/Cargo.toml.orig", STR_ARG(folder));
	Str text = file_read(original);
	text = text.len ? text : manifest_read(folder).text;
	Buf comment = {0};
	for (Str rest = str_after(text, STR("\n[features]")); rest.len;) {
		Str line = str_trim(str_cut(&rest, '\n'));
		if (str_starts(line, STR("#"))) {
			while (str_eat(&line, STR("#")) || str_eat(&line, STR("!"))) {
			}
			buf_printf(&comment, " %.*s", STR_ARG(str_trim(line)));
		} else if (str_equal(str_trim(str_cut(&line, '=')), feature)) {
			Str end = str_trim(str_after(line, STR("#")));
			buf_printf(&comment, "%s%.*s", end.len ? " " : "", STR_ARG(end));
			break;
		} else {
			comment.len = 0;
		}
	}
	if (comment.len && comment.len <= LONGEST_COMMENT)
		buf_printf(notes, " Its author says:%.*s", STR_ARG(buf_str(&comment)));
}

/* A library often re-exports others of its family, as clap does clap_builder. */
static Interner
gated_names(const Draft *draft, const CargoUnit *library, Str feature)
{
	Interner names = {0};
	add_gated_names(&names, library_sources(library), feature);
	for (size_t i = 0; i < library->deps.count; i++) {
		const CargoUnit *dep = &draft->plan->units.items[library->deps.items[i]];
		if (str_starts(dep->package, library->package) && str_list_has(dep->features, feature) &&
		    str_equal(dep->role, STR("lib")))
			add_gated_names(&names, library_sources(dep), feature);
	}
	return names;
}

/* Null if FILES show no need for the feature of EDIT. */
static const char *
find_need(const Interner *gated, Words files, Edit edit)
{
	Str name = first_used_name(gated, files);
	if (name.len)
		return format_text("it gates %s, which the code names", name.ptr);
	bool is_for_patterns =
	    str_starts(edit.key, STR("regex")) && str_starts(edit.value, STR("unicode"));
	for (size_t i = 0; i < COUNT_OF(UNICODE_CLASSES) && is_for_patterns; i++)
		if (first_holder(files, str_from(UNICODE_CLASSES[i])))
			return format_text("the code has '%s', and a pattern with that would fail when it runs",
			                   UNICODE_CLASSES[i]);
	return NULL;
}

static const char *
find_need_of_members(const Draft *draft, const CargoUnit *library, Edit edit)
{
	Interner gated = gated_names(draft, library, edit.value);
	const char *need = NULL;
	for (const Json *member = first_member(draft); member && !need; member = member->next) {
		const Json *dependency = json_elements(json_need(member, "dependencies"));
		while (dependency && !str_equal(json_text(json_need(dependency, "name")), edit.key))
			dependency = dependency->next;
		need = dependency ? find_need(&gated, source_files(member_folder(member)), edit) : NULL;
	}
	intern_free(&gated);
	return need;
}

static void
describe(Draft *draft, const CargoUnit *library, Edit edit)
{
	Buf *notes = &draft->notes;
	buf_printf(notes, "%.*s/%.*s goes", STR_ARG(edit.key), STR_ARG(edit.value));
	Interner gated = gated_names(draft, library, edit.value);
	size_t count = intern_count(&gated);
	for (Id id = 0; id < MIN(count, LISTED_NAMES); id++)
		buf_printf(notes, "%s%s", id ? ", " : ", and with it ", intern_key(&gated, id).ptr);
	buf_add(notes, count > LISTED_NAMES ? STR(" and more.") : STR("."));
	add_comment(notes, package_folder(library), edit.value);
	buf_add_char(notes, '\n');
	intern_free(&gated);
}

const char *
turn_feature_off(Draft *draft, Edit edit)
{
	const CargoUnit *library = planned_library(draft, edit.key);
	const char *need = library ? find_need_of_members(draft, library, edit)
	                           : "the build no longer has that package";
	if (need)
		return need;
	const Toml *features = toml_get(manifest_read(package_folder(library)).document, "features");
	size_t writes = draft->writes;
	for (const Json *member = first_member(draft); member; member = member->next) {
		Manifest manifest = manifest_read(member_folder(member));
		for (size_t i = 0; i < manifest.dependencies.count; i++) {
			const Dependency *dependency = &manifest.dependencies.items[i];
			if (str_equal(dependency->package, edit.key) && dependency->kind != DEPENDENCY_DEV)
				drop_request(draft, &manifest, dependency, features, edit.value);
		}
	}
	if (writes == draft->writes)
		return "a member's own feature asks for it";
	describe(draft, library, edit);
	return NULL;
}

/* The key is NAME@VERSION. A new entry asks for nothing but the feature. */
const char *
turn_feature_on(Draft *draft, Edit edit)
{
	Manifest manifest = manifest_read(member_folder(member_named(draft, edit.package)));
	Str version = edit.key;
	Dependency wanted = {str_cut(&version, '@'), .table = edit.kind == EDIT_FEATURE_ON
	                                                          ? STR("dependencies")
	                                                          : STR("build-dependencies")};
	Entry entry = own_entry(&manifest, &wanted);
	if (!toml_at(manifest.document, entry.path)) {
		const CargoUnit *library = planned_library(draft, wanted.name);
		if (!library ||
		    !str_starts(json_text(json_need(library->planned, "pkg_id")), STR("registry+")))
			return "that package is not from the registry";
		entry_set(draft, entry, "version", toml_quote(str_cut(&version, '+')));
		entry_set(draft, entry, "default-features", STR("false"));
	}
	entry_add_feature(draft, entry, edit.value);
	buf_printf(&draft->notes, "%.*s/%.*s is now on for %s too.\n", STR_ARG(wanted.name),
	           STR_ARG(edit.value),
	           edit.kind == EDIT_FEATURE_ON ? "the program" : "macros and build scripts");
	return NULL;
}
