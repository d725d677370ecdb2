#include "record/requests.h"

#include <stdlib.h>

#include "read/cargo/manifest.h"

/* One compiled unit, with its package's manifest. */
typedef struct {
	const WorkFolder *work;
	Id id;
	const CargoUnit *unit;
	Manifest manifest;
	TableWriter *out;
} Requester;

/* Cargo has settled what is on. A request for anything else is another platform's. */
static void
put_request(const Requester *requester, Str feature, Id dep, Str dep_feature)
{
	const CargoUnit *other = &requester->work->build.units.items[dep];
	if (dep_feature.len && !str_list_has(other->features, dep_feature))
		return;
	put_field(requester->out, requester->unit->name);
	put_text(requester->out, feature);
	put_field(requester->out, other->name);
	put_text(requester->out, dep_feature);
	end_row(requester->out);
}

static bool
serves(const CargoUnit *unit, DependencyKind kind)
{
	if (unit->kind == UNIT_BUILD_SCRIPT || str_equal(unit->role, STR("custom-build")))
		return kind == DEPENDENCY_BUILD;
	bool is_for_development = unit->is_test || !str_is_listed(unit->role, "lib bin");
	return kind == DEPENDENCY_NORMAL || (kind == DEPENDENCY_DEV && is_for_development);
}

/* The unit that DEPENDENCY gives the requester, or NO_ID. Two versions differ in their names. */
static Id
unit_of(const Requester *requester, const Dependency *dependency)
{
	bool is_renamed = !str_equal(dependency->name, dependency->package);
	Externs externs = requester->work->externs.items[requester->id];
	for (size_t i = 0; i < externs.count && serves(requester->unit, dependency->kind); i++) {
		const CargoUnit *other = &requester->work->build.units.items[externs.items[i].unit];
		if (str_equal(other->package, dependency->package) &&
		    is_crate_name_of(externs.items[i].name, is_renamed ? dependency->name : other->crate))
			return externs.items[i].unit;
	}
	return NO_ID;
}

/* A dependency may be optional for one platform, and required for another. */
static bool
is_required(const Requester *requester, Id dep)
{
	const Manifest *manifest = &requester->manifest;
	for (size_t i = 0; i < manifest->dependencies.count; i++)
		if (!manifest->dependencies.items[i].is_optional &&
		    unit_of(requester, &manifest->dependencies.items[i]) == dep)
			return true;
	return false;
}

/* VALUE is "feature", "dep:name", "name/feature", or "name?/feature", which does not turn it on. */
static void
put_feature_value(const Requester *requester, Str feature, Str value)
{
	bool names_dependency = str_eat(&value, STR("dep:"));
	Str name = str_cut(&value, '/');
	bool is_weak = str_eat_end(&name, STR("?"));
	if (!names_dependency && !is_weak && !str_equal(name, feature))
		put_request(requester, feature, requester->id, name);
	for (size_t i = 0; i < requester->manifest.dependencies.count; i++) {
		const Dependency *dependency = &requester->manifest.dependencies.items[i];
		bool is_named = (names_dependency || value.len) && str_equal(dependency->name, name);
		Id dep = is_named ? unit_of(requester, dependency) : NO_ID;
		if (dep != NO_ID && !is_weak && !is_required(requester, dep))
			put_request(requester, feature, dep, STR(""));
		if (dep != NO_ID && value.len)
			put_request(requester, feature, dep, value);
	}
}

/* A feature that the manifest does not list is that of an optional dependency. */
static void
put_feature(const Requester *requester, Str feature)
{
	const Toml *values = toml_find(toml_get(requester->manifest.document, "features"), feature);
	if (!values)
		put_feature_value(requester, feature, str_from(format_text("dep:%.*s", STR_ARG(feature))));
	for (const Toml *value = toml_first(values); value; value = value->next)
		put_feature_value(requester, feature, value->text);
}

static void
put_unit_requests(const Requester *requester)
{
	for (size_t i = 0; i < requester->manifest.dependencies.count; i++) {
		const Dependency *dependency = &requester->manifest.dependencies.items[i];
		Id dep = unit_of(requester, dependency);
		if (dep != NO_ID && dependency->has_defaults)
			put_request(requester, STR(""), dep, STR("default"));
		for (size_t k = 0; dep != NO_ID && k < dependency->features.count; k++)
			put_request(requester, STR(""), dep, dependency->features.items[k]);
	}
	for (Str rest = requester->unit->features; rest.len;)
		put_feature(requester, str_cut(&rest, ','));
}

void
put_requests(const WorkFolder *work, TableWriter *out)
{
	put_header(out, "unit,feature,dep,dep_feature");
	Id *order = cargo_unit_order(&work->build);
	for (size_t i = 0; i < work->captures.count; i++) {
		const CargoUnit *unit = &work->build.units.items[order[i]];
		if (unit->kind == UNIT_RUN)
			continue;
		Manifest manifest = manifest_read(work_variable(work, order[i], "CARGO_MANIFEST_DIR"));
		put_unit_requests(&(Requester){work, order[i], unit, manifest, out});
	}
	free(order);
}
