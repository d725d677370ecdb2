#include "read/cargo/unit_graph.h"

#include <stdlib.h>

#include "read/cargo/described.h"
#include "read/cargo/rustc.h"

static Str
read_features(CargoBuild *build, const Json *entry)
{
	Buf list = {0};
	for (const Json *name = json_elements(json_get(entry, "features")); name; name = name->next)
		buf_printf(&list, "%s%.*s", list.len ? "," : "", STR_ARG(json_text(name)));
	Str features = str_copy(&build->arena, buf_str(&list));
	free(list.ptr);
	return features;
}

static Id
add_unit(CargoBuild *build, const Json *entry)
{
	const Json *target = json_need(entry, "target");
	Id id =
	    report_add_unit(build, json_text(json_need(entry, "pkg_id")), report_role(target),
	                    json_text(json_need(target, "name")), json_text(json_need(entry, "mode")));
	if (id == NO_ID)
		return id;
	CargoUnit *unit = &build->units.items[id];
	unit->root = 0;
	unit->planned = entry;
	unit->features = read_features(build, entry);
	unit->identity = json_text(json_get(target, "src_path"));
	unit->opt_level = json_text(json_get(json_get(entry, "profile"), "opt_level"));
	if (unit->kind == UNIT_LIB || unit->kind == UNIT_BIN) {
		unit->kind = UNIT_LIB;
		for (const Json *type = json_elements(json_need(target, "crate_types")); type;
		     type = type->next)
			unit->kind = kind_with_crate_type(unit->kind, json_text(type));
	}
	return id;
}

void
unit_graph_read(CargoBuild *build, const Json *graph)
{
	if (json_count(json_need(graph, "version")) != 1)
		die_at(graph->place, "the unit graph's version is not 1; a newer cratetime may read it");
	const Json *entries = json_elements(json_need(graph, "units"));
	UnitIndex index = {0};
	for (const Json *entry = entries; entry; entry = entry->next)
		index_add(&index, (int64_t)index.units.count, add_unit(build, entry), entry->place);
	size_t position = 0;
	for (const Json *entry = entries; entry; entry = entry->next, position++)
		for (const Json *dep = json_elements(json_need(entry, "dependencies")); dep;
		     dep = dep->next)
			report_link(build, index.units.items[position],
			            index_find(&index, json_need(dep, "index")));
	for (const Json *root = json_elements(json_get(graph, "roots")); root; root = root->next)
		if (index_find(&index, root) != NO_ID)
			build->units.items[index_find(&index, root)].root = 1;
	intern_free(&index.numbers);
	free(index.units.items);
}
