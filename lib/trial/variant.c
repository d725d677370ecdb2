#include "trial/variant.h"

#include <stdlib.h>

#include "base/digest.h"
#include "read/cargo/reports.h"
#include "record/cargo.h"

/* The parser limits the depth. */
static uint64_t
hash_json(uint64_t hash, const Json *value) /* NOLINT(misc-no-recursion) */
{
	if (!value)
		return hash;
	hash = stable_hash(stable_hash(stable_hash(hash, value->key), value->text), STR("\t"));
	for (const Json *part = value->first; part; part = part->next)
		hash = hash_json(hash, part);
	return hash;
}

/* Cargo strips only once no unit has debug information, so that says nothing of this one. */
static uint64_t
hash_profile(uint64_t hash, const Json *profile)
{
	for (const Json *setting = profile->first; setting; setting = setting->next)
		if (!str_equal(setting->key, STR("strip")))
			hash = hash_json(hash, setting);
	return hash;
}

/* The keys of its dependencies are set. They are summed, as their order means nothing. */
static void
set_keys(Variant *variant, Id id)
{
	const CargoUnit *unit = &variant->plan.units.items[id];
	const Json *entry = unit->planned;
	uint64_t key = hash_json(stable_hash(FNV_START, unit->package), json_need(entry, "mode"));
	key = stable_hash(stable_hash(key, unit->role), unit->target);
	variant->keys[SAME_NAME][id] = key;
	key = hash_json(hash_json(key, json_need(entry, "pkg_id")), json_get(entry, "platform"));
	variant->keys[SAME_CODE][id] = key = hash_json(key, json_get(entry, "features"));
	variant->keys[SAME_SETTINGS][id] = hash_profile(key, json_need(entry, "profile"));
	uint64_t upstream = 0;
	for (size_t i = 0; i < unit->deps.count; i++)
		upstream += variant->keys[SAME_UPSTREAM][unit->deps.items[i]];
	variant->keys[SAME_UPSTREAM][id] =
	    stable_hash(hash_json(key, json_need(entry, "profile")), KEY_OF(upstream));
}

static void
index_keys(Variant *variant)
{
	intern_free(&variant->known);
	variant->known = (Interner){0};
	variant->unit_of_key.count = 0;
	for (Likeness likeness = 0; likeness < LIKENESS_COUNT; likeness++)
		for (Id id = 0; id < variant->plan.units.count; id++)
			if (intern_in(&variant->known, likeness, KEY_OF(variant->keys[likeness][id])) ==
			    variant->unit_of_key.count)
				VEC_PUSH(variant->unit_of_key, id);
}

static Build
untimed_build(const CargoBuild *plan)
{
	Build build = {0};
	for (Id id = 0; id < plan->units.count; id++)
		build_add(&build, plan->units.items[id].name, plan->units.items[id].kind);
	for (Id id = 0; id < plan->units.count; id++)
		for (size_t i = 0; i < plan->units.items[id].deps.count; i++)
			build_link(&build, id, plan->units.items[id].deps.items[i]);
	return build;
}

Variant *
variant_plan(const Lab *lab, ChangeStack stack, const CargoCommand *command)
{
	if (!lab_run(lab, cargo_graph_question(command, site_options(&lab->site, ""))))
		return NULL;
	Variant *variant = xcalloc(1, sizeof *variant);
	variant->stack = stack;
	variant->plan = report_read(lab_output(lab), "cargo's unit graph");
	cargo_name_units(&variant->plan);
	variant->build = untimed_build(&variant->plan);
	for (Likeness likeness = 0; likeness < LIKENESS_COUNT; likeness++)
		variant->keys[likeness] = xcalloc(variant->plan.units.count, sizeof(uint64_t));
	Graph needs = build_graph(&variant->build);
	Id *order = build_order(&variant->build, &needs);
	for (size_t i = 0; i < variant->plan.units.count; i++)
		set_keys(variant, order[i]);
	index_keys(variant);
	free(order);
	graph_free(&needs);
	return variant;
}

void
variant_mark(Variant *variant, const bool *is_changed, uint64_t mark)
{
	for (Id id = 0; id < variant->plan.units.count; id++)
		for (Likeness likeness = SAME_SETTINGS; likeness < LIKENESS_COUNT; likeness++)
			variant->keys[likeness][id] += !is_changed || is_changed[id] ? mark : 0;
	index_keys(variant);
}

Id
variant_find(const Variant *variant, const Variant *other, Id unit, Likeness likeness)
{
	Id key = intern_find_in(&variant->known, likeness, KEY_OF(other->keys[likeness][unit]));
	return key == NO_ID ? NO_ID : variant->unit_of_key.items[key];
}

bool
variant_is_within(const Variant *variant, const Variant *other, Likeness likeness)
{
	for (Id id = 0; id < variant->plan.units.count; id++)
		if (variant_find(other, variant, id, likeness) == NO_ID)
			return false;
	return true;
}

static void
intern_edges(Interner *edges, const Variant *variant)
{
	const uint64_t *keys = variant->keys[SAME_CODE];
	for (Id id = 0; id < variant->plan.units.count; id++) {
		IdList deps = variant->plan.units.items[id].deps;
		for (size_t i = 0; i < deps.count; i++) {
			uint64_t edge[] = {keys[id], keys[deps.items[i]]};
			intern(edges, KEY_OF(edge));
		}
	}
}

/* Units alone would not do: a package that is built twice may come to have its twin's features. */
bool
variant_only_drops(const Variant *before, const Variant *after)
{
	Interner edges = {0};
	intern_edges(&edges, before);
	size_t known = intern_count(&edges);
	intern_edges(&edges, after);
	bool adds_none = intern_count(&edges) == known;
	intern_free(&edges);
	return adds_none && variant_is_within(after, before, SAME_CODE);
}

static void
add_list(Buf *out, const char *title, Interner *names)
{
	Id *order = intern_sorted(names);
	for (size_t i = 0; i < intern_count(names); i++)
		buf_printf(out, "%s%s", i ? ", " : title, intern_key(names, order[i]).ptr);
	buf_add(out, intern_count(names) ? STR(".\n") : STR(""));
	free(order);
	intern_free(names);
}

/* What UNIT has become in AFTER, in the same version; else null. */
static const CargoUnit *
successor_of(const Variant *before, const Variant *after, Id unit)
{
	const CargoUnit *best = NULL;
	for (Id id = 0; id < after->plan.units.count; id++) {
		const CargoUnit *other = &after->plan.units.items[id];
		if (after->keys[SAME_NAME][id] == before->keys[SAME_NAME][unit] &&
		    str_equal(other->version, before->plan.units.items[unit].version) &&
		    (!best || variant_find(before, after, id, SAME_CODE) == NO_ID))
			best = other;
	}
	return best;
}

void
variant_describe_losses(Buf *out, const Variant *before, const Variant *after)
{
	Interner packages = {0};
	Interner features = {0};
	for (Id id = 0; id < before->plan.units.count; id++) {
		const CargoUnit *unit = &before->plan.units.items[id];
		if (!str_equal(unit->role, STR("lib")) ||
		    variant_find(after, before, id, SAME_CODE) != NO_ID)
			continue;
		const CargoUnit *next = successor_of(before, after, id);
		if (!next)
			intern(&packages, str_from(format_text("%.*s@%.*s", STR_ARG(unit->package),
			                                       STR_ARG(unit->version))));
		for (Str rest = next ? unit->features : STR(""); rest.len;) {
			Str feature = str_cut(&rest, ',');
			if (!str_list_has(next->features, feature) && !str_equal(feature, STR("default")))
				intern(&features, str_from(format_text("%.*s/%.*s", STR_ARG(unit->package),
				                                       STR_ARG(feature))));
		}
	}
	add_list(out, "No longer built: ", &packages);
	add_list(out, "No longer on: ", &features);
}
