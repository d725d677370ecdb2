#include "read/source/modules.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/path.h"
#include "read/rust/defpath.h"
#include "read/rust/syntax.h"

/* In place of a file's id, where there is more than one. */
#define SEVERAL (NO_ID - 1)

/* One file can be several modules, but a file that declares itself must end. */
enum { MAX_USES_OF_FILE = 64 };

/* Past this many impls with one header in a module, the rest count as one. */
enum { MOST_ALIKE_IMPLS = 64 };

struct SourceFile {
	Str shown; /* empty if it is outside the folder */
	unsigned uses;
};

struct DeclaredItem {
	Id file;
	Id first_file; /* where the description is from */
	SourceItem described;
};

struct DeclaredModule {
	Id own_file, inline_file;
	bool includes_files;
};

/* A module being read. */
typedef struct {
	const char *path;     /* such as ::a::b, or empty for the root */
	const char *children; /* the folder of its modules' files */
	const char *beside;   /* the folder that a path attribute starts from */
	Id file;
} OpenModule;

typedef VEC(OpenModule) Scopes;

static void
note_file(Id *known, Id file)
{
	*known = *known == NO_ID || *known == file ? file : SEVERAL;
}

static struct DeclaredModule *
module_at(ModuleFiles *modules, const char *path)
{
	Id id = intern(&modules->modules, str_from(path));
	if (id == modules->homes.count)
		VEC_PUSH(modules->homes, (struct DeclaredModule){NO_ID, NO_ID, false});
	return &modules->homes.items[id];
}

/* Impls have no names, so each is known by its header, and by how many like it came before. */
static char *
impl_key(Interner *seen, Str module, ImplNames names)
{
	for (size_t earlier = 0;; earlier++) {
		char *key = format_text("%.*s::%.*s for %.*s %zu", STR_ARG(module), STR_ARG(names.trait),
		                        STR_ARG(names.type), earlier);
		if (intern_find(seen, str_from(key)) == NO_ID || earlier == MOST_ALIKE_IMPLS)
			return key;
		free(key);
	}
}

/* A macro is known by its name alone, as it is in rustc's statistics. */
static void
note_item(ModuleFiles *modules, const OpenModule *scope, const Declaration *declaration)
{
	char *key =
	    declaration->kind == DECLARES_IMPL
	        ? impl_key(&modules->items, str_from(scope->path), impl_names(declaration->text))
	    : declaration->kind == DECLARES_MACRO
	        ? format_text("%.*s!", STR_ARG(declaration->name))
	        : format_text("%s::%.*s", scope->path, STR_ARG(declaration->name));
	Id id = intern(&modules->items, str_from(key));
	if (id == modules->declared.count)
		VEC_PUSH(modules->declared,
		         (struct DeclaredItem){NO_ID, scope->file,
		                               describe_item(declaration, &modules->items.arena)});
	note_file(&modules->declared.items[id].file, scope->file);
	free(key);
}

static char *
folder_of(const char *file)
{
	return format_text("%.*s", STR_ARG(path_folder(str_from(file))));
}

/* Queues FILE as the module PATH, if rustc read it. CHILDREN is null if they lie beside it. */
static void
try_file(ModuleFiles *modules, Scopes *queue, const char *path, char *file, const char *children)
{
	char *real = realpath(file, NULL);
	Id id = real ? intern_find(&modules->real_paths, str_from(real)) : NO_ID;
	if (id < modules->files.count && modules->files.items[id].uses++ < MAX_USES_OF_FILE) {
		note_file(&module_at(modules, path)->own_file, id);
		VEC_PUSH(*queue,
		         (OpenModule){path, children ? children : folder_of(file), folder_of(file), id});
	}
	free(real);
	free(file);
}

/*
 * Under cfg_attr a path may not apply, so the usual places are tried unless one of those was read.
 */
static void
declare_module(ModuleFiles *modules, Scopes *queue, const OpenModule *scope, Str name,
               StrList paths)
{
	char *path = format_text("%s::%.*s", scope->path, STR_ARG(name));
	char *folder = format_text("%s/%.*s", scope->children, STR_ARG(name));
	size_t queued = queue->count;
	for (size_t i = 0; i < paths.count; i++) {
		const char *base = str_starts(paths.items[i], STR("/")) ? "" : scope->beside;
		try_file(modules, queue, path, format_text("%s/%.*s", base, STR_ARG(paths.items[i])), NULL);
	}
	if (queue->count > queued)
		return;
	try_file(modules, queue, path, format_text("%s.rs", folder), folder);
	try_file(modules, queue, path, format_text("%s/mod.rs", folder), folder);
}

static OpenModule
open_module(ModuleFiles *modules, const OpenModule *outer, Str name, StrList paths)
{
	char *folder = paths.count ? format_text("%s/%.*s", outer->beside, STR_ARG(paths.items[0]))
	                           : format_text("%s/%.*s", outer->children, STR_ARG(name));
	OpenModule scope = {format_text("%s::%.*s", outer->path, STR_ARG(name)), folder, folder,
	                    outer->file};
	note_file(&module_at(modules, scope.path)->inline_file, scope.file);
	return scope;
}

static void
read_file(ModuleFiles *modules, Scopes *queue, OpenModule top)
{
	enum { MAX_INLINE_DEPTH = 256 };
	Str source = file_map(intern_key(&modules->real_paths, top.file).ptr);
	Declarations found = scan_source(source);
	Scopes scopes = {0};
	StrList paths = {0};
	VEC_PUSH(scopes, top);
	for (size_t i = 0; i < found.count && scopes.count < MAX_INLINE_DEPTH; i++) {
		Declaration declaration = found.items[i];
		OpenModule scope = VEC_LAST(scopes);
		if (declaration.kind == NAMES_PATH) {
			VEC_PUSH(paths, declaration.name);
			continue;
		}
		if (declaration.kind <= DECLARES_MACRO)
			note_item(modules, &scope, &declaration);
		else if (declaration.kind == DECLARES_MODULE)
			declare_module(modules, queue, &scope, declaration.name, paths);
		else if (declaration.kind == OPENS_MODULE)
			VEC_PUSH(scopes, open_module(modules, &scope, declaration.name, paths));
		else if (declaration.kind == CLOSES_MODULE)
			scopes.count--;
		else
			module_at(modules, scope.path)->includes_files = true;
		paths.count = 0;
	}
	free(paths.items);
	free(scopes.items);
	free(found.items);
	file_unmap(source);
}

static char *
path_from(const char *folder, Str file)
{
	return format_text("%s/%.*s", str_starts(file, STR("/")) ? "" : folder, STR_ARG(file));
}

/* A file that is gone, or that is no Rust, has no modules. */
static void
add_file(ModuleFiles *modules, Str listed)
{
	char *path = path_from(modules->folder, listed);
	char *real = realpath(path, NULL);
	free(path);
	if (!real || intern(&modules->real_paths, str_from(real)) < modules->files.count)
		return;
	Str shown = str_from(real);
	if (!path_eat_folder(&shown, str_from(modules->folder)))
		shown = str_starts(listed, STR("/")) ? STR("") : listed;
	VEC_PUSH(modules->files, (struct SourceFile){shown, 0});
}

static void
read_unplaced_words(ModuleFiles *modules)
{
	for (Id id = 0; id < modules->files.count; id++) {
		Str path = intern_key(&modules->real_paths, id);
		if (modules->files.items[id].uses || !str_ends(path, STR(".rs")))
			continue;
		modules->has_unplaced_source = true;
		Str source = file_map(path.ptr);
		for (Str rest = source; rest.len;) {
			Str word = first_word(rest);
			intern(&modules->unplaced_words, word);
			rest = word.len ? str_between(str_end(word), str_end(rest)) : str_skip(rest, 1);
		}
		file_unmap(source);
	}
}

ModuleFiles
modules_locate(const char *folder, Words files)
{
	ModuleFiles modules = {.folder = realpath(folder, NULL)};
	if (!modules.folder)
		die_errno(folder);
	for (size_t i = 0; i < files.count; i++)
		add_file(&modules, str_from(files.items[i]));
	Scopes queue = {0};
	if (files.count)
		try_file(&modules, &queue, format_text("%s", ""),
		         path_from(modules.folder, str_from(files.items[0])), NULL);
	for (size_t i = 0; i < queue.count; i++)
		read_file(&modules, &queue, queue.items[i]);
	free(queue.items);
	read_unplaced_words(&modules);
	return modules;
}

/*
 * Where cfg chooses between a file and an inline module, the file was read and so was chosen. A
 * module that a macro made is inline if every source file is accounted for.
 */
static Id
file_of_module(const ModuleFiles *modules, Str path, bool may_be_included)
{
	Id id = intern_find(&modules->modules, path);
	if (id == NO_ID && modules->has_unplaced_source)
		return NO_ID;
	while (id == NO_ID && path.len) {
		path = defpath_parent(path);
		id = intern_find(&modules->modules, path);
	}
	if (id == NO_ID || (may_be_included && modules->homes.items[id].includes_files))
		return NO_ID;
	const struct DeclaredModule *home = &modules->homes.items[id];
	return home->own_file != NO_ID ? home->own_file : home->inline_file;
}

Str
modules_file_of(const ModuleFiles *modules, Str path, bool is_module, Str word)
{
	path = str_skip(path, MIN(defpath_crate(path).len, path.len));
	Str scope = is_module ? path : defpath_module(path);
	bool may_be_included =
	    !is_module && (!word.len || intern_find(&modules->unplaced_words, word) != NO_ID);
	Id file = file_of_module(modules, scope, may_be_included);
	Id item = is_module ? NO_ID : intern_find(&modules->items, path);
	if (file >= SEVERAL && item != NO_ID)
		file = modules->declared.items[item].file;
	return file >= SEVERAL ? STR("") : modules->files.items[file].shown;
}

static Located
locate_key(const ModuleFiles *modules, Str key)
{
	Id id = intern_find(&modules->items, key);
	if (id == NO_ID)
		return (Located){0};
	const struct DeclaredItem *item = &modules->declared.items[id];
	return (Located){modules->files.items[item->first_file].shown, item->described};
}

Located
modules_find_item(const ModuleFiles *modules, Str path)
{
	return locate_key(modules,
	                  str_ends(path, STR("!")) ? path : str_skip(path, defpath_crate(path).len));
}

Located
modules_next_impl(ModuleFiles *modules, Str module, ImplNames names)
{
	char *key = impl_key(&modules->taken_impls, str_skip(module, defpath_crate(module).len), names);
	intern(&modules->taken_impls, str_from(key));
	Located found = locate_key(modules, str_from(key));
	free(key);
	return found;
}
