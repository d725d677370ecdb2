#include "analyse/generics/family.h"

#include <stdlib.h>

#include "base/rank.h"
#include "load/tasks.h"

static Graph
gather_members(const Catalog *catalog)
{
	EdgeList members = {0};
	for (Id id = 0; id < catalog->instances.count; id++) {
		const Instance *instance = &catalog->instances.items[id];
		if (instance->call != NO_ID)
			VEC_PUSH(members, (Edge){instance->call, id});
		if (instance->caller != NO_ID && catalog->definitions.items[instance->caller].count > 1)
			VEC_PUSH(members, (Edge){instance->caller, id});
	}
	Graph graph = graph_build(MAX(catalog->definitions.count, catalog->instances.count),
	                          members.items, members.count);
	free(members.items);
	return graph;
}

/* An instance's caller or its call; NO_ID if that is the family's own leader. */
static Id
partner_of(const Catalog *catalog, const Family *family, size_t member, bool is_caller)
{
	const Instance *instance = &catalog->instances.items[family->instances.items[member]];
	Id partner = is_caller ? instance->caller : instance->call;
	return partner == family->leader ? NO_ID : partner;
}

/* TIMES is by definition, and is all zero before and after. */
static Id
dearest_partner(const Catalog *catalog, const Family *family, bool of_callers, Nanos *times)
{
	Id dearest = NO_ID;
	for (size_t i = 0; i < family->instances.count; i++) {
		Id partner = partner_of(catalog, family, i, of_callers);
		if (partner == NO_ID)
			continue;
		times[partner] += catalog->instances.items[family->instances.items[i]].backend;
		if (dearest == NO_ID || times[partner] > times[dearest])
			dearest = partner;
	}
	for (size_t i = 0; i < family->instances.count; i++) {
		Id partner = partner_of(catalog, family, i, of_callers);
		if (partner != NO_ID)
			times[partner] = 0;
	}
	return dearest;
}

static Family
describe_family(const Catalog *catalog, Id leader, Ids instances, Nanos *times)
{
	Family family = {leader, .instances = instances};
	for (size_t i = 0; i < instances.count; i++) {
		const Instance *instance = &catalog->instances.items[instances.items[i]];
		family.backend += instance->backend;
		family.count += instance->call == leader
		                    ? instance->is_called
		                    : instance->definition == leader && !item_is_closure(instance->item);
	}
	family.count = MAX(family.count, 1);
	family.through = dearest_partner(catalog, &family, true, times);
	family.calls = dearest_partner(catalog, &family, false, times);
	return family;
}

FamilyList
find_families(const Catalog *catalog)
{
	Graph members = gather_members(catalog);
	Nanos *times = xcalloc(catalog->definitions.count, sizeof *times);
	FamilyList found = {0};
	VEC(Ranked) ranking = {0};
	for (Id id = 0; id < catalog->definitions.count; id++) {
		if (!graph_targets(&members, id).count)
			continue;
		VEC_PUSH(found, describe_family(catalog, id, graph_targets(&members, id), times));
		VEC_PUSH(ranking, (Ranked){VEC_LAST(found).backend, catalog->definitions.items[id].name,
		                           (Id)found.count - 1});
	}
	rank(ranking.items, ranking.count);
	FamilyList families = {0};
	for (size_t i = 0; i < ranking.count; i++)
		VEC_PUSH(families, found.items[ranking.items[i].id]);
	free(ranking.items);
	free(found.items);
	free(times);
	free(members.first);
	return families;
}

static const Model *
model_of(Catalog *catalog)
{
	if (!catalog->model) {
		uint32_t *upstream = build_count_upstream(&catalog->recording->build);
		Model model = model_fit(&catalog->recording->build, upstream, NULL, NULL);
		catalog->model = xduplicate(&model, 1, sizeof model);
		free(upstream);
	}
	return catalog->model;
}

void
add_side_effects(Catalog *catalog, TrimList trims)
{
	const Build *build = &catalog->recording->build;
	const TaskTimes *tasks = tasks_of(catalog->recording);
	for (Trim *trim = trims.items; trim < trims.items + trims.count; trim++) {
		const Unit *unit = &build->units.items[trim->unit];
		double share = trim_share(build, *trim);
		Nanos tail = trim_share_of_tail(build, *trim);
		double per_backend = model_of(catalog)->tails[needs_upstream(unit->kind)].per_backend;
		trim->tail = MIN(tail, (Nanos)(per_backend * (double)trim->backend));
		Ids rows = graph_targets(&tasks->of_unit, trim->unit);
		for (size_t i = 0; i < rows.count; i++)
			if (tasks->rows.items[rows.items[i]].task == TASK_INSTANCES)
				trim->frontend += (Nanos)((double)tasks->rows.items[rows.items[i]].time * share);
	}
}

const char *
spoken_name(const Catalog *catalog, Id definition)
{
	Buf name = {0};
	if (definition != NO_ID)
		add_spoken_name(&name, catalog->definitions.items[definition].name);
	return buf_cstr(&name);
}
