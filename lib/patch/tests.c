/*
 * Making one program of a package's integration tests. The files stay where they are, so that the
 * paths in them hold, and become the modules of a new one.
 */
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "patch/edits.h"
#include "read/source/scan.h"

#define MACRO_USE "#[macro_use]"
#define PROGRAM "integration"
#define KEYWORDS \
	"as async await box const dyn enum extern fn for gen if impl in let loop macro match mod " \
	"move mut pub ref return static struct trait try type unsafe use where while yield"

/* A file with one of these needs a crate or a process of its own, or depends on its module's name.
 */
static const char *const LONERS[] = {"#![feature",   "#![no_",          "#![recursion_limit",
                                     "extern crate", "fn main(",        "set_var",
                                     "remove_var",   "set_current_dir", "global_allocator",
                                     "snapshot!",    "set_hook",        "set_global_default"};

typedef struct {
	Interner names;
	Interner with_macros;
} TestModules;

static bool
can_be_module(Str source)
{
	for (size_t i = 0; i < COUNT_OF(LONERS); i++)
		if (str_find(source, str_from(LONERS[i])))
			return false;
	return true;
}

/* Each helper module is then declared once, in the new program. One with a #[path] needs no change.
 */
static Str
share_helpers(TestModules *modules, Str source)
{
	Buf text = {0};
	Declarations declarations = scan_source(source);
	int depth = 0;
	for (const Declaration *it = declarations.items; it < declarations.items + declarations.count;
	     it++) {
		depth += (it->kind == OPENS_MODULE) - (it->kind == CLOSES_MODULE);
		if (it->kind != DECLARES_MODULE || depth ||
		    (it > declarations.items && it[-1].kind == NAMES_PATH))
			continue;
		Str before = str_between(source.ptr, it->text.ptr);
		const char *mark = str_find_last(before, STR(MACRO_USE));
		bool has_macros =
		    mark && str_equal(str_trim(str_between(mark, it->text.ptr)), STR(MACRO_USE));
		intern(has_macros ? &modules->with_macros : &modules->names, it->name);
		buf_add(&text, has_macros ? str_between(source.ptr, mark) : before);
		buf_printf(&text, "use crate::%.*s", STR_ARG(it->name));
		source = str_between(str_end(it->name), str_end(source));
	}
	buf_add(&text, source);
	return buf_str(&text);
}

static void
add_module(Buf *program, Str name, const char *end)
{
	if (str_find(name, STR("-")) || is_digit(name.ptr[0]))
		buf_printf(program, "#[path = \"%.*s.rs\"]%s", STR_ARG(name), end);
	buf_printf(program, "mod %s",
	           str_is_listed(name, KEYWORDS) ? "r#"
	           : is_digit(name.ptr[0])       ? "_"
	                                         : "");
	for (size_t i = 0; i < name.len; i++)
		buf_add_char(program, (char)(name.ptr[i] == '-' ? '_' : name.ptr[i]));
	buf_printf(program, ";%s", end);
}

/* Macros must be declared before their users. */
static Str
program_of(const TestModules *modules, const char *end)
{
	Buf program = {0};
	buf_printf(&program,
	           "//! The integration tests, as one program. A new file needs a line here.%s%s", end,
	           end);
	for (Id id = 0; id < intern_count(&modules->with_macros); id++) {
		buf_printf(&program, MACRO_USE "%s", end);
		add_module(&program, intern_key(&modules->with_macros, id), end);
	}
	const Id *order = intern_sorted(&modules->names);
	for (size_t i = 0; i < intern_count(&modules->names); i++)
		if (intern_find(&modules->with_macros, intern_key(&modules->names, order[i])) == NO_ID)
			add_module(&program, intern_key(&modules->names, order[i]), end);
	return buf_str(&program);
}

/* Whether cargo found TARGET by itself, as a test. */
static bool
is_discovered(const Manifest *manifest, const Json *target)
{
	for (const Toml *listed = toml_first(toml_get(manifest->document, "test")); listed;
	     listed = listed->next)
		if (str_equal(toml_text(toml_get(listed, "name")), json_text(json_need(target, "name"))))
			return false;
	return str_equal(json_text(json_elements(json_need(target, "kind"))), STR("test"));
}

static void
write_manifest(Draft *draft, const Manifest *manifest, StrList programs)
{
	Buf text = {0};
	const char *end = line_end_of(manifest->text);
	buf_add(&text, toml_set(manifest->text, toml_path(STR("package.autotests")), STR("false")));
	buf_add(&text, str_ends(buf_str(&text), STR("\n")) ? STR("") : str_from(end));
	for (size_t i = 0; i < programs.count; i++)
		buf_printf(&text, "%s[[test]]%sname = %.*s%s", end, end,
		           STR_ARG(toml_quote(programs.items[i])), end);
	draft_write(draft, manifest->path, buf_str(&text));
}

const char *
merge_tests(Draft *draft, Edit edit)
{
	const Json *member = member_named(draft, edit.package);
	Manifest manifest = manifest_read(member_folder(member));
	const char *folder = format_text("%.*s/tests", STR_ARG(member_folder(member)));
	if (has_file(folder, PROGRAM ".rs") || has_file(folder, PROGRAM))
		return "the name tests/" PROGRAM " is taken";
	StrList programs = {0};
	Words files = {0};
	VEC_PUSH(programs, STR(PROGRAM));
	for (const Json *target = json_elements(json_need(member, "targets")); target;
	     target = target->next) {
		const char *path = format_text("%.*s", STR_ARG(json_text(json_need(target, "src_path"))));
		if (!is_discovered(&manifest, target))
			continue;
		if (str_equal(path_folder(str_from(path)), str_from(folder)) &&
		    can_be_module(file_read(path)))
			VEC_PUSH(files, path);
		else
			VEC_PUSH(programs, json_text(json_need(target, "name")));
	}
	if (files.count < 2)
		return "its test files need programs of their own";
	TestModules modules = {0};
	for (size_t i = 0; i < files.count; i++) {
		Str name = path_base(str_from(files.items[i]));
		intern(&modules.names, str_cut(&name, '.'));
		draft_write(draft, files.items[i], share_helpers(&modules, file_read(files.items[i])));
	}
	draft_write(draft, format_text("%s/" PROGRAM ".rs", folder),
	            program_of(&modules, line_end_of(manifest.text)));
	write_manifest(draft, &manifest, programs);
	buf_printf(&draft->notes,
	           "%zu files become modules of tests/" PROGRAM
	           ".rs. Cargo no longer finds a new file by itself.\n",
	           files.count);
	return NULL;
}
