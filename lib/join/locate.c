#include "join/locate.h"

#include <stdlib.h>

#include "base/rank.h"
#include "base/table/filter.h"
#include "join/names.h"
#include "read/rust/defpath.h"
#include "read/rust/syntax.h"
#include "read/source/macro_stats.h"

#define BUILT_IN_DERIVES "Clone Copy Debug Default Eq Hash Ord PartialEq PartialOrd"

/* What is found for one row. */
typedef struct {
	Located source; /* of the type, if it is a derived impl */
	ImplNames impl;
	Id type; /* of an impl that is not written out: in the Locator's types. Else NO_ID. */
	Str derive;
} FoundName;

typedef struct {
	ModuleFiles *modules;
	const Table *names;
	Column path, name, trait;
	FoundName *found; /* by row */
	Interner paths;
	Interner types; /* the paths of those that have such impls */
	Interner homes; /* within each of those, by derive: */
	StrList crates; /* the crate of the trait of that name */
} Locator;

/* rustc numbers a module's impls in the order of the source, and the table has [10] before [2]. */
static Id *
impls_in_order(const Locator *locator)
{
	Ranked *rows = xcalloc(locator->names->rows.count, sizeof *rows);
	for (Id id = 0; id < locator->names->rows.count; id++) {
		Str path = locator->names->rows.items[id].fields[locator->path];
		rows[id] = (Ranked){least_first((int64_t)path.len), path, id};
	}
	return ranked_ids(rows, locator->names->rows.count);
}

/* Two built-in derives make a second impl, of a trait that only the compiler uses. */
static Str
derive_of_trait(Str trait)
{
	if (!str_eat(&trait, STR("Structural")))
		str_eat(&trait, STR("Trivial"));
	return trait;
}

static void
find_impl(Locator *locator, const Row *row, FoundName *found)
{
	Str path = row->fields[locator->path];
	found->impl = impl_names(row_text(row, locator->name));
	if (!defpath_is_unnamed_const(defpath_parent(path)))
		found->source = modules_next_impl(locator->modules, defpath_module(path), found->impl);
	if (found->source.item.line || !found->impl.type.len)
		return;
	char *type =
	    format_text("%.*s::%.*s", STR_ARG(defpath_module(path)), STR_ARG(found->impl.type));
	found->source = modules_find_item(locator->modules, str_from(type));
	found->type = intern(&locator->types, str_from(type));
	free(type);
	Str derive = derive_of_trait(found->impl.trait);
	if (!found->source.item.derives.len || !derive.len ||
	    !str_is_listed(derive, found->source.item.derives.ptr))
		return;
	found->derive = derive;
	if (intern_in(&locator->homes, found->type, derive) == locator->crates.count)
		VEC_PUSH(locator->crates, first_word(row_text(row, locator->trait)));
}

/*
 * A derive may make impls of other names too, as Parser makes Args. Such an impl goes to the derive
 * whose own trait is from the same crate, or else to the only one that has made nothing of its
 * name.
 */
static Str
derive_of_other_name(const Locator *locator, const FoundName *found, Str crate)
{
	Str idle = {0};
	size_t idle_count = 0;
	for (Str rest = found->source.item.derives; rest.len;) {
		Str derive = str_cut(&rest, ' ');
		Id home = intern_find_in(&locator->homes, found->type, derive);
		if (str_is_listed(derive, BUILT_IN_DERIVES))
			continue;
		if (home < locator->crates.count && str_equal(locator->crates.items[home], crate))
			return derive;
		idle = home == NO_ID ? derive : idle;
		idle_count += home == NO_ID;
	}
	return idle_count == 1 ? idle : STR("");
}

/* By module, the derive that made impls of other names than its own; empty if several did. */
static StrList
find_makers(const Locator *locator, Interner *modules)
{
	StrList makers = {0};
	for (Id id = 0; id < locator->names->rows.count; id++) {
		const FoundName *found = &locator->found[id];
		if (!found->derive.len ||
		    intern_find_in(&locator->homes, found->type, found->derive) != NO_ID)
			continue;
		Id module =
		    intern(modules, defpath_module(locator->names->rows.items[id].fields[locator->path]));
		if (module >= makers.count)
			VEC_PUSH(makers, found->derive);
		else if (!str_equal(makers.items[module], found->derive))
			makers.items[module] = STR("");
	}
	return makers;
}

/* A derive may declare types too, as Snafu does. Those are in the crate, and not in its source. */
static void
give_helpers(Locator *locator)
{
	Interner modules = {0};
	StrList makers = find_makers(locator, &modules);
	for (Id id = 0; id < locator->names->rows.count; id++) {
		FoundName *found = &locator->found[id];
		if (found->type >= intern_count(&locator->types) || found->source.item.line)
			continue;
		Str type = intern_key(&locator->types, found->type);
		Id module = intern_find(&modules, defpath_parent(type));
		if (module < makers.count && intern_find(&locator->paths, type) != NO_ID)
			found->derive = makers.items[module];
	}
	free(makers.items);
	intern_free(&modules);
}

static void
find_names(Locator *locator)
{
	const Row *rows = locator->names->rows.items;
	size_t count = locator->names->rows.count;
	Id *order = impls_in_order(locator);
	for (const Id *id = order; id < order + count; id++) {
		locator->found[*id].type = NO_ID;
		intern(&locator->paths, rows[*id].fields[locator->path]);
		if (defpath_is_impl(rows[*id].fields[locator->path]))
			find_impl(locator, &rows[*id], &locator->found[*id]);
		else if (!is_module_kind(text_in(&rows[*id], "symbol_kind")))
			locator->found[*id].source =
			    modules_find_item(locator->modules, rows[*id].fields[locator->path]);
	}
	free(order);
	for (Id id = 0; id < count; id++) {
		FoundName *found = &locator->found[id];
		if (found->type != NO_ID && !found->derive.len)
			found->derive = derive_of_other_name(locator, found,
			                                     first_word(row_text(&rows[id], locator->trait)));
	}
}

/* The crate's row stands for work that is in no one file. */
static Str
file_of(const Locator *locator, const Row *row)
{
	Str path = row->fields[locator->path];
	Str word = last_name(defpath_is_impl(path) ? text_in(row, "self_type") : path);
	return defpath_parent(path).len
	           ? modules_file_of(locator->modules, path,
	                             is_module_kind(text_in(row, "symbol_kind")), word)
	           : STR("");
}

void
locate_names(ModuleFiles *modules, const Table *names)
{
	Locator locator = {modules,
	                   names,
	                   header_need(names->header, STR("path")),
	                   header_find(names->header, STR("name")),
	                   header_find(names->header, STR("trait")),
	                   .found = xcalloc(names->rows.count, sizeof(FoundName))};
	find_names(&locator);
	give_helpers(&locator);
	Filter out = filter_open(names->header);
	Column file = filter_column(&out, STR("file"));
	Column line = filter_column(&out, STR("line"));
	Column derive = filter_column(&out, STR("derive"));
	Column shape = filter_column(&out, STR("shape"));
	Column size = filter_column(&out, STR("shape_size"));
	filter_put_header(&out);
	for (Id id = 0; id < names->rows.count; id++) {
		const FoundName *found = &locator.found[id];
		Str home = file_of(&locator, &names->rows.items[id]);
		bool is_sure =
		    str_equal(home, found->source.file) && (found->type == NO_ID || found->derive.len);
		SourceItem item = is_sure ? found->source.item : (SourceItem){0};
		filter_begin(&out, &names->rows.items[id]);
		filter_set_file(&out, file, home);
		filter_set_count(&out, line, item.line ? (int64_t)item.line : UNKNOWN);
		filter_set_text(&out, derive, found->derive);
		filter_set(&out, shape,
		           str_from(SHAPE_NAMES[found->derive.len ? SHAPE_PLAIN : item.shape]));
		filter_set_count(&out, size,
		                 item.size && !found->derive.len ? (int64_t)item.size : UNKNOWN);
		filter_put(&out);
	}
	filter_close(&out);
	free(locator.found);
}

void
locate_macros(const ModuleFiles *modules, Str messages, TableWriter *out)
{
	put_header(out, "macro,uses,bytes,file,line,shape");
	for (MacroStats stats; macro_stats_next(&messages, &stats);) {
		Located source =
		    str_ends(stats.name, STR("!")) ? modules_find_item(modules, stats.name) : (Located){0};
		put_text(out, stats.name);
		put_count(out, stats.uses);
		put_count(out, stats.bytes);
		put_file(out, source.file);
		put_count(out, source.item.line ? (int64_t)source.item.line : UNKNOWN);
		put_field(out, str_from(SHAPE_NAMES[source.item.shape]));
		end_row(out);
	}
}
