/* Keeping Cargo.lock in step with a patch. Cargo writes it. */
#include "base/file.h"
#include "patch/edits.h"

static const Toml *
first_locked(Str lock)
{
	return toml_first(toml_get(toml_parse(lock, "Cargo.lock"), "package"));
}

static Str
field_of(const Toml *package, const char *key)
{
	return toml_text(toml_get(package, key));
}

static const char *
spec_of(const Toml *package)
{
	return format_text("%.*s@%.*s", STR_ARG(field_of(package, "name")),
	                   STR_ARG(field_of(package, "version")));
}

/* A library requires one exact version of its own macros, as serde does of serde_derive. */
static bool
may_pin(const Toml *package, Edit edit)
{
	Str stem = {edit.key.ptr, strcspn(format_text("%.*s", STR_ARG(edit.key)), "-_")};
	if (!str_starts(field_of(package, "name"), stem) || !field_of(package, "source").len)
		return false;
	for (const Toml *dep = toml_first(toml_get(package, "dependencies")); dep; dep = dep->next) {
		Str version = dep->text;
		if (str_equal(str_cut(&version, ' '), edit.key) &&
		    (!version.len || str_starts(version, edit.value)))
			return true;
	}
	return false;
}

const char *
update_package(Draft *draft, Edit edit)
{
	if (!draft->has_lock)
		return "there is no Cargo.lock that is up to date";
	for (const Toml *package = first_locked(file_read(draft->lab->site.lock)); package;
	     package = package->next) {
		bool is_named = str_equal(field_of(package, "name"), edit.key) &&
		                str_equal(field_of(package, "version"), edit.value);
		if ((is_named || may_pin(package, edit)) && !words_have(draft->outdated, spec_of(package)))
			VEC_PUSH(draft->outdated, spec_of(package));
	}
	return NULL;
}

/* Cargo takes any change as the time for a newer format, which older toolchains refuse. */
static void
keep_format(const char *path, Str before)
{
	Str after = file_read(path);
	TomlPath format = toml_path(STR("version"));
	bool differs_in_urls = str_find(after, STR("%")) != NULL;
	if (str_equal(toml_text(toml_at(toml_parse(before, path), format)), STR("3")) &&
	    str_equal(toml_text(toml_at(toml_parse(after, path), format)), STR("4")) &&
	    !differs_in_urls)
		file_save(path, toml_set(after, format, STR("3")));
}

static void
note_new_versions(Buf *notes, Str before, Str after)
{
	Interner known = {0};
	for (const Toml *package = first_locked(before); package; package = package->next)
		intern(&known, str_from(spec_of(package)));
	size_t count = 0;
	for (const Toml *package = first_locked(after); package; package = package->next)
		if (intern_find(&known, str_from(spec_of(package))) == NO_ID)
			buf_printf(notes, "%s%s", count++ ? ", " : "Cargo.lock gains ", spec_of(package));
	buf_add(notes, count ? STR(".\n") : STR(""));
	intern_free(&known);
}

static bool
run_update(const Draft *draft, Words packages, bool is_offline)
{
	CargoCommand command = lab_sibling(draft->lab, "update");
	if (is_offline && !words_have(command.before, "--offline"))
		WORDS_ADD(&command.before, "--offline");
	for (size_t i = 0; i < packages.count; i++)
		WORDS_ADD(&command.after, "--package", packages.items[i]);
	if (!packages.count)
		WORDS_ADD(&command.after, "--workspace");
	return lab_run(draft->lab, command_words(&command, draft->lab->site.redirections));
}

const char *
refresh_lock(Draft *draft)
{
	const char *path = draft->lab->site.lock;
	Str before = file_read(path);
	draft_watch(draft, path);
	if (!draft->has_lock || (!draft->writes && !draft->outdated.count))
		return NULL;
	Words outdated = draft->outdated;
	if ((outdated.count || !run_update(draft, outdated, true)) &&
	    !run_update(draft, outdated, false))
		return format_text("cargo cannot update the lock file: %s", lab_failure(draft->lab));
	keep_format(path, before);
	note_new_versions(&draft->notes, before, file_read(path));
	return NULL;
}
