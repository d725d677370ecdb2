#include "join/names.h"

#include "read/rust/defpath.h"
#include "read/rust/syntax.h"

bool
is_module_kind(Str symbol_kind)
{
	return str_equal_nocase(symbol_kind, STR("module")) ||
	       str_equal_nocase(symbol_kind, STR("crate"));
}

static NamedPath *
add_entry(CrateNames *names, Str path)
{
	Id id = intern(&names->paths, path);
	if (id == names->entries.count)
		VEC_PUSH(names->entries, (NamedPath){0});
	return &names->entries.items[id];
}

/* An impl whose type is not known may be that of any type. */
static void
add_impl(CrateNames *names, Str path, Str self_type, Str trait, Str members)
{
	ImplHeader header = {self_type.len ? self_type : STR("_"), generic_arguments(trait)};
	add_entry(names, path)->trait = str_cut(&trait, '<');
	while (members.len)
		patterns_add(&names->impls, str_cut(&members, ' '), header,
		             intern_find(&names->paths, path));
}

/* A name that two functions have leads to neither. */
static void
add_function(CrateNames *names, Str path)
{
	Id id = intern(&names->functions, defpath_last(path));
	if (id == names->function_paths.count)
		VEC_PUSH(names->function_paths, intern_find(&names->paths, path));
	else
		names->function_paths.items[id] = NO_ID;
}

static CrateNames *
crate_for(Names *names, const Row *row, Str unit, Column path)
{
	Str crate = defpath_crate(row_name(row, path));
	Id id = intern(&names->units, unit);
	if (id == names->crates.count) {
		VEC_PUSH(names->crates, (CrateNames){.crate = crate});
		add_entry(&names->crates.items[id], crate)->is_module = true;
	}
	if (!str_equal(names->crates.items[id].crate, crate))
		row_refuse(row, path, "is of a second crate; give each its unit, with mmprof-dump -u");
	return &names->crates.items[id];
}

Names
names_load(const char *path)
{
	Table table = table_load(one_path(path), "path,symbol_kind");
	Column unit = header_find(table.header, STR("unit"));
	Column paths = header_need(table.header, STR("path"));
	Column kind = header_need(table.header, STR("symbol_kind"));
	Column self_type = header_find(table.header, STR("self_type"));
	Column trait = header_find(table.header, STR("trait"));
	Column members = header_find(table.header, STR("members"));
	Names names = {.has_units = unit != NO_COLUMN};
	for (size_t i = 0; i < table.rows.count; i++) {
		const Row *row = &table.rows.items[i];
		CrateNames *crate = crate_for(&names, row, row_text(row, unit), paths);
		NamedPath *entry = add_entry(crate, row->fields[paths]);
		if (is_module_kind(row->fields[kind]))
			entry->is_module = true;
		else
			entry->is_item = true;
		if (str_equal_nocase(row->fields[kind], STR("function")))
			add_function(crate, row->fields[paths]);
		if (defpath_is_impl(row->fields[paths]))
			add_impl(crate, row->fields[paths], row_text(row, self_type), row_text(row, trait),
			         row_text(row, members));
	}
	return names;
}

CrateNames *
names_of_unit(Names *names, Str unit)
{
	Id id = intern_find(&names->units, unit);
	return id == NO_ID ? NULL : &names->crates.items[id];
}

CrateNames *
names_of_row(Names *names, const Row *row, Column unit)
{
	if (names->has_units && unit != NO_COLUMN)
		return names_of_unit(names, row->fields[unit]);
	if (names->crates.count > 1)
		die_at(row->header->place,
		       "the names are of several units, so this table needs a column 'unit'");
	return names->crates.items;
}

Id
names_find(const CrateNames *names, Str path)
{
	Id found = NO_ID;
	for (Str prefix = {path.ptr, 0}; prefix.len < path.len;) {
		prefix = defpath_extend(path, prefix);
		Id id = intern_find(&names->paths, prefix);
		if (id == NO_ID && !defpath_is_unnamed_const(prefix))
			break;
		if (id == NO_ID)
			continue;
		const NamedPath *entry = &names->entries.items[id];
		found = entry->is_item || prefix.len == path.len ? id : NO_ID;
		if (!entry->is_module && !defpath_is_unnamed_const(prefix))
			break;
	}
	return found;
}
