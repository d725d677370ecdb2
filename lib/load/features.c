#include "load/features.h"

#include <stdlib.h>

#include "load/feature_rules.h"
#include "predict/schedule/units.h"

/* A package's build script, library and programs depend on one another, and have one set of
 * features. */
static Id *
find_package_units(const Recording *recording)
{
	const Build *build = &recording->build;
	Graph graph = build_graph(build);
	Id *order = build_order(build, &graph);
	Id *leaders = xcalloc(build->units.count, sizeof *leaders);
	for (size_t i = 0; i < build->units.count; i++) {
		Id id = leaders[order[i]] = order[i];
		Ids deps = graph_targets(&graph, id);
		for (const Id *dep = deps.items; dep < deps.items + deps.count; dep++)
			if (str_equal(recording->facts[id].package, recording->facts[*dep].package) &&
			    str_equal(unit_text(recording, id, "version"),
			              unit_text(recording, *dep, "version")))
				leaders[id] = leaders[*dep];
	}
	free(order);
	graph_free(&graph);
	return leaders;
}

/* Without a NAME, the fact that UNIT is built. */
static Id
feature_fact(FeatureRules *all, Id unit, Str name)
{
	if (!name.len)
		return unit;
	Id id = intern_in(&all->features, all->package_unit[unit], name);
	if (id == all->feature_units.count)
		VEC_PUSH(all->feature_units, unit);
	return all->first_feature + id;
}

static Id
edge_fact(const FeatureRules *all, const Build *build, Edge edge)
{
	IdList deps = build->units.items[edge.from].deps;
	for (Id i = 0; i < deps.count; i++)
		if (deps.items[i] == edge.to)
			return all->first_edge[edge.from] + i;
	return NO_ID;
}

static void
read_requests(FeatureRules *all, const Recording *recording, TableReader *table)
{
	Column unit = header_need(&table->header, STR("unit"));
	Column dep = header_need(&table->header, STR("dep"));
	for (const Row *row; (row = table_next(table));) {
		Edge edge = {unit_of_row(&recording->build, row, unit),
		             unit_of_row(&recording->build, row, dep)};
		Id link = edge.from == edge.to ? edge.from : edge_fact(all, &recording->build, edge);
		Id asker = feature_fact(all, edge.from, text_in(row, "feature"));
		Str asked = text_in(row, "dep_feature");
		if (link != NO_ID && asked.len)
			VEC_PUSH(all->rules, (FactRule){{asker, link}, feature_fact(all, edge.to, asked)});
		else if (link != NO_ID)
			VEC_PUSH(all->rules, (FactRule){{asker, edge.from}, link});
	}
}

/* By fact, whether a rule leads to it. */
static bool *
find_results(const FeatureRules *all)
{
	bool *is_result = xcalloc(all->fact_count, sizeof *is_result);
	for (size_t i = 0; i < all->rules.count; i++)
		is_result[all->rules.items[i].result] = true;
	return is_result;
}

/* A dependency that no feature turns on is always there. */
static void
add_edge_rules(FeatureRules *all, const Build *build)
{
	bool *is_optional = find_results(all);
	for (Id id = 0; id < build->units.count; id++) {
		IdList deps = build->units.items[id].deps;
		for (Id i = 0, edge = all->first_edge[id]; i < deps.count; i++, edge++) {
			VEC_PUSH(all->rules, (FactRule){{edge, edge}, deps.items[i]});
			if (!is_optional[edge])
				VEC_PUSH(all->rules, (FactRule){{id, id}, edge});
		}
	}
	free(is_optional);
}

/* What follows from some facts, without those that are banned. */
typedef struct {
	const FeatureRules *all;
	bool *holds, *is_banned;
	IdList fresh;
} Inference;

static void
admit(Inference *inference, Id fact)
{
	if (!inference->holds[fact] && !inference->is_banned[fact])
		VEC_PUSH(inference->fresh, fact);
	inference->holds[fact] = !inference->is_banned[fact];
}

/* Accepts FACT, and all that then follows. */
static void
assume(Inference *inference, Id fact)
{
	const FeatureRules *all = inference->all;
	for (admit(inference, fact); inference->fresh.count;) {
		Ids uses = graph_targets(&all->rules_by_condition,
		                         inference->fresh.items[--inference->fresh.count]);
		for (size_t i = 0; i < uses.count; i++) {
			FactRule rule = all->rules.items[uses.items[i] / 2];
			if (inference->holds[rule.conditions[0]] && inference->holds[rule.conditions[1]])
				admit(inference, rule.result);
		}
	}
}

/* From all that is given. Free it with inference_free. */
static Inference
infer(const FeatureRules *all, IdList banned)
{
	Inference inference = {
	    all, xcalloc(all->fact_count, sizeof(bool)), xcalloc(all->fact_count, sizeof(bool)), {0}};
	for (size_t i = 0; i < banned.count; i++)
		inference.is_banned[banned.items[i]] = true;
	for (Id fact = 0; fact < all->fact_count; fact++)
		if (all->is_given[fact])
			assume(&inference, fact);
	return inference;
}

static void
inference_free(Inference *inference)
{
	free(inference->holds);
	free(inference->is_banned);
	free(inference->fresh.items);
}

/* If the recording does not say which units were asked for, any member may have been. */
static void
find_given(FeatureRules *all, const Recording *recording)
{
	all->is_given = find_results(all);
	for (Id fact = 0; fact < all->fact_count; fact++)
		all->is_given[fact] = !all->is_given[fact];
	for (Id id = 0; id < recording->build.units.count; id++) {
		int64_t root = count_in(recording->facts[id].row, "root");
		all->is_given[id] |= root == UNKNOWN ? recording->facts[id].is_member : root != 0;
	}
	Inference now = infer(all, (IdList){0});
	for (Id fact = all->first_feature; fact < all->fact_count; fact++)
		all->is_given[fact] |= !now.holds[fact];
	inference_free(&now);
}

const FeatureRules *
rules_of(Recording *recording)
{
	if (recording->features)
		return recording->features;
	const Build *build = &recording->build;
	FeatureRules *all = recording->features = xcalloc(1, sizeof *all);
	all->package_unit = find_package_units(recording);
	all->first_edge = xcalloc(build->units.count, sizeof(Id));
	all->first_feature = (Id)build->units.count;
	for (Id id = 0; id < build->units.count;
	     all->first_feature += (Id)build->units.items[id++].deps.count)
		all->first_edge[id] = all->first_feature;
	TableReader *table = recording_table(recording, "features.tsv", "unit,feature,dep,dep_feature");
	if (table)
		read_requests(all, recording, table);
	all->fact_count = all->first_feature + all->feature_units.count;
	add_edge_rules(all, build);
	Id *conditions = xcalloc(2 * all->rules.count, sizeof *conditions);
	for (size_t i = 0; i < 2 * all->rules.count; i++)
		conditions[i] = all->rules.items[i / 2].conditions[i % 2];
	all->rules_by_condition = graph_group(conditions, 2 * all->rules.count, all->fact_count);
	free(conditions);
	find_given(all, recording);
	return all;
}

/* Asking for one feature may bring back others, and units that have lost theirs too. */
static Features
restore_features(Inference *inference)
{
	const FeatureRules *all = inference->all;
	Features unasked = {0};
	for (size_t known = SIZE_MAX; known != unasked.count;) {
		known = unasked.count;
		for (Id id = 0; id < all->feature_units.count; id++) {
			Id unit = all->feature_units.items[id];
			if (!inference->holds[unit] || inference->holds[all->first_feature + id])
				continue;
			VEC_PUSH(unasked, (Feature){unit, intern_key(&all->features, id)});
			assume(inference, all->first_feature + id);
		}
	}
	return unasked;
}

Fallout
fallout_of(Recording *recording, EdgeList cuts, EdgeList links)
{
	const FeatureRules *all = rules_of(recording);
	IdList banned = {0};
	for (size_t i = 0; i < cuts.count; i++)
		VEC_PUSH(banned, edge_fact(all, &recording->build, cuts.items[i]));
	Inference after = infer(all, banned);
	for (size_t i = 0; i < links.count; i++)
		assume(&after, links.items[i].to);
	Fallout fallout = {.unasked = restore_features(&after)};
	for (Id id = 0; id < recording->build.units.count; id++)
		if (!after.holds[id])
			VEC_PUSH(fallout.dropped, id);
	inference_free(&after);
	free(banned.items);
	return fallout;
}
