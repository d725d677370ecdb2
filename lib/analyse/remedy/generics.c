/* Generics that are compiled too often: for too many types, or again in several crates. */
#include <stdlib.h>

#include "analyse/generics/family.h"
#include "analyse/generics/sharing.h"
#include "analyse/remedy/finder.h"
#include "base/text/human.h"
#include "load/tasks.h"
#include "predict/model/model.h"

enum {
	/* What is left of each instance once its body is shared: a thin wrapper, or a vtable. */
	WRAPPER = NANOS_PER_MS / 2,
	/* Of its units' backend. Below this, another crate's generic is just being used. */
	FOREIGN_PERCENT = 40,
};

/* Fewer instances are also quicker to collect, archive and link. */
static void
add_side_effects(const Finder *finder, const Model *model, TrimList trims)
{
	const Build *build = &finder->recording->build;
	const TaskTimes *tasks = tasks_of(finder->recording);
	for (Trim *trim = trims.items; trim < trims.items + trims.count; trim++) {
		const Unit *unit = &build->units.items[trim->unit];
		double share = (double)trim->backend / (double)MAX(unit->backend, MAX(trim->backend, 1));
		Nanos tail = unit->cost - unit_frontend(unit) - unit->codegen.span;
		trim->tail = (Nanos)MIN((double)MAX(tail, 0) * share,
		                        model->tails[needs_upstream(unit->kind)].per_backend *
		                            (double)trim->backend);
		Ids rows = graph_targets(&tasks->of_unit, trim->unit);
		for (size_t i = 0; i < rows.count; i++)
			if (tasks->rows.items[rows.items[i]].task == TASK_INSTANCES)
				trim->frontend += (Nanos)((double)tasks->rows.items[rows.items[i]].time * share);
	}
}

/* One instance's worth of the family stays, and a wrapper for each. */
static TrimList
trims_without(const Catalog *catalog, const Family *family)
{
	Nanos count = (Nanos)catalog->definitions.items[family->leader].count;
	double kept = MIN(1.0 / (double)count + (double)(count * WRAPPER) / (double)family->backend, 1);
	TrimList trims = {0};
	for (size_t i = 0; i < family->instances.count; i++) {
		const Instance *instance = &catalog->instances.items[family->instances.items[i]];
		trim_of(&trims, instance->unit)->backend += (Nanos)((double)instance->backend * (1 - kept));
	}
	return trims;
}

static void
describe_family(Remedy *remedy, const Finder *finder, const Definition *leader,
                const Family *family)
{
	buf_printf(&remedy->advice, "Instantiate %.*s less often: %s", STR_ARG(leader->name),
	           leader->home == NO_ID
	               ? "call it with fewer types, through dyn or a box"
	               : "take dyn, or move its body to a function that is not generic");
	buf_printf(&remedy->evidence, "Its %zu instances take %s of code generation", leader->count,
	           duration_text(leader->backend));
	if (family->followers)
		buf_printf(&remedy->evidence,
		           ", and %zu generics that are compiled for the same types %s more",
		           family->followers, duration_text(family->backend - leader->backend));
	buf_add_char(&remedy->evidence, '.');
	buf_printf(&remedy->command, "cratetime generics");
	add_table_path(&remedy->command, finder, "");
}

static void
consider_family(Finder *finder, const Model *model, const Catalog *catalog, const Family *family)
{
	if (!could_matter(finder, family->backend))
		return;
	const Definition *leader = &catalog->definitions.items[family->leader];
	TrimList trims = trims_without(catalog, family);
	Nanos of_units = 0;
	Trim worst = {.backend = -1};
	for (size_t i = 0; i < trims.count; i++) {
		of_units += MAX(finder->recording->build.units.items[trims.items[i].unit].backend, 0);
		worst = trims.items[i].backend > worst.backend ? trims.items[i] : worst;
	}
	if (leader->home == NO_ID && family->backend < of_units / 100 * FOREIGN_PERCENT) {
		free(trims.items);
		return;
	}
	add_side_effects(finder, model, trims);
	Remedy remedy = {"generic", leader->home == NO_ID ? worst.unit : leader->home, .trims = trims};
	describe_family(&remedy, finder, leader, family);
	put_remedy(finder, &remedy);
}

static void
find_exploding_generics(Finder *finder, const Catalog *catalog)
{
	uint32_t *upstream = build_count_upstream(&finder->recording->build);
	Model model = model_fit(&finder->recording->build, upstream, NULL, NULL);
	free(upstream);
	FamilyList families = find_families(catalog);
	for (size_t i = 0; i < families.count; i++) {
		consider_family(finder, &model, catalog, &families.items[i]);
		free(families.items[i].instances.items);
	}
	free(families.items);
}

static bool
repeats_own_generic(const Catalog *catalog)
{
	for (size_t i = 0; i < catalog->definitions.count; i++) {
		const Definition *definition = &catalog->definitions.items[i];
		if (definition->is_generic && definition->home != NO_ID && definition->unit_count > 1)
			return true;
	}
	return false;
}

/*
 * Sharing a workspace's generic also shares the library code that it calls. Copies of that code
 * alone are no advice: every crate has some, and there is no one place to change.
 */
static void
find_repeated_instances(Finder *finder, Catalog *catalog)
{
	Sharing all = {0};
	Sharing best = {0};
	Str name = {0};
	for (Id id = 0; id < catalog->definitions.count; id++) {
		const Definition *definition = &catalog->definitions.items[id];
		Sharing sharing = definition->is_generic ? find_sharing(catalog, id) : (Sharing){0};
		if (sharing.spare && sharing.holder != NO_ID) {
			add_trims(&all.trims, sharing.trims);
			all.spare += sharing.spare;
			all.copies += sharing.copies;
			if (definition->home != NO_ID && sharing.spare > best.spare) {
				best = (Sharing){.spare = sharing.spare, .holder = sharing.holder};
				name = definition->name;
			}
		}
		free(sharing.trims.items);
	}
	if (!best.spare || !could_matter(finder, all.spare))
		return;
	Remedy remedy = {"generic", best.holder, .trims = all.trims};
	buf_printf(&remedy.advice, "Instantiate %.*s and the other repeated generics once, in %s",
	           STR_ARG(name), build_name(&finder->recording->build, best.holder).ptr);
	buf_printf(&remedy.evidence,
	           "Sibling crates compile %zu instances again, for %s, of which this one is %s. "
	           "With these settings, rustc reuses such an instance if a dependency has it.",
	           all.copies, duration_text(all.spare), duration_text(best.spare));
	buf_printf(&remedy.command, "cratetime generics");
	add_table_path(&remedy.command, finder, "");
	put_remedy(finder, &remedy);
}

void
find_costly_generics(Finder *finder)
{
	Catalog *catalog = catalog_of(finder->recording);
	find_exploding_generics(finder, catalog);
	if (repeats_own_generic(catalog))
		find_repeated_instances(finder, catalog);
}
