/* Generics that are compiled too often: for too many types, or again in several crates. */
#include <stdlib.h>

#include "analyse/generics/family.h"
#include "analyse/generics/meld.h"
#include "analyse/generics/sharing.h"
#include "analyse/remedy/diagnosis.h"
#include "base/text/human.h"
#include "join/charge.h"

enum {
	MANY_INSTANCES = 12, /* a judgement, as are the others */
	/* What is left of each instance once its body is shared: a thin wrapper, or a vtable. */
	WRAPPER = NANOS_PER_MS / 2,
	/* Of its units' backend. Below this, another crate's generic is just being used. */
	FOREIGN_PERCENT = 40,
};

/* One instance's worth of the family stays, and a wrapper for each. */
static TrimList
trims_without(const Catalog *catalog, const Family *family)
{
	Nanos count = (Nanos)family->count;
	double kept = MIN(1.0 / (double)count + (double)(count * WRAPPER) / (double)family->backend, 1);
	TrimList trims = {0};
	for (size_t i = 0; i < family->instances.count; i++) {
		const Instance *instance = &catalog->instances.items[family->instances.items[i]];
		trim_of(&trims, instance->unit)->backend += (Nanos)((double)instance->backend * (1 - kept));
	}
	return trims;
}

static void
add_evidence(Buf *out, const Catalog *catalog, const Family *family)
{
	buf_printf(out, "It is compiled for %zu sets of types", family->count);
	if (family->through != NO_ID)
		buf_printf(out, ", mostly through %s", spoken_name(catalog, family->through));
	buf_printf(out, ". With the %zu instances that those bring",
	           family->instances.count - family->count);
	if (family->calls != NO_ID)
		buf_printf(out, ", above all by calling %s", spoken_name(catalog, family->calls));
	buf_printf(out, ", that is %s of code generation.", duration_text(family->backend));
	TableReader *functions = recording_table(catalog->recording, "functions.tsv", MELD_COLUMNS);
	int64_t spare =
	    functions ? count_spare(functions, catalog->definitions.items[family->leader].name) : 0;
	if (spare)
		buf_printf(out, " ir-meld finds that %lld compile to the same code as another.",
		           (long long)spare);
}

/* Then it has so many instances because each layer of one type has its own. */
static bool
is_of_deep_types(const Catalog *catalog, const Family *family)
{
	Ids own = graph_targets(&catalog->instances_of, family->leader);
	size_t deep = 0;
	for (size_t i = 0; i < own.count; i++)
		deep += is_deep_instance(&catalog->instances.items[own.items[i]]);
	return deep > own.count / 2;
}

static void
propose_family(Finder *finder, Catalog *catalog, const Family *family, Remedy *remedy)
{
	const Definition *leader = &catalog->definitions.items[family->leader];
	add_side_effects(catalog, remedy->trims);
	if (is_of_deep_types(catalog, family))
		buf_printf(&remedy->advice, "Shorten the deep types that %s is compiled for: " TYPE_REMEDY,
		           spoken_name(catalog, family->leader));
	else
		buf_printf(
		    &remedy->advice, "Instantiate %s less often: %s", spoken_name(catalog, family->leader),
		    leader->home == NO_ID ? "call it with fewer types, through dyn or a box"
		                          : "take dyn, or move its body to a function that is not generic");
	add_evidence(&remedy->evidence, catalog, family);
	buf_printf(&remedy->command, "generic-rank -u");
	add_table_path(&remedy->command, finder, "");
	buf_printf(&remedy->command, " | tsv-pick -w");
	add_argument(&remedy->command, "def=", leader->name);
	put_remedy(finder, remedy);
}

/*
 * Nobody calls drop glue, a call from an own generic goes when that generic is mended, and deep
 * types have a remedy of their own.
 */
static bool
is_worth_naming(const Finder *finder, const Catalog *catalog, const Family *family)
{
	Str name = catalog->definitions.items[family->leader].name;
	const Instance *first = &catalog->instances.items[family->instances.items[0]];
	return could_matter(finder, family->backend) && !catalog->has_deep_types[first->unit] &&
	       family->count >= MANY_INSTANCES && !str_starts(name, STR(DROP_OF)) &&
	       !str_starts(name, STR("std::ptr::drop_")) &&
	       (family->through == NO_ID ||
	        catalog->definitions.items[family->through].count < MANY_INSTANCES);
}

static void
consider_family(Finder *finder, Catalog *catalog, const Family *family)
{
	Id home = catalog->definitions.items[family->leader].home;
	TrimList trims = trims_without(catalog, family);
	Nanos of_units = 0;
	Trim worst = {.backend = -1};
	for (size_t i = 0; i < trims.count; i++) {
		of_units += MAX(finder->recording->build.units.items[trims.items[i].unit].backend, 0);
		worst = trims.items[i].backend > worst.backend ? trims.items[i] : worst;
	}
	if (home != NO_ID || family->backend >= of_units / 100 * FOREIGN_PERCENT)
		propose_family(finder, catalog, family,
		               &(Remedy){"generic", home == NO_ID ? worst.unit : home, .trims = trims});
	free(trims.items);
}

static void
find_exploding_generics(Finder *finder, Catalog *catalog)
{
	FamilyList families = find_families(catalog);
	for (size_t i = 0; i < families.count; i++)
		if (is_worth_naming(finder, catalog, &families.items[i]))
			consider_family(finder, catalog, &families.items[i]);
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
	buf_printf(&remedy.command, "generic-rank");
	add_table_path(&remedy.command, finder, "");
	buf_printf(&remedy.command,
	           " | tsv-pick -w holder!= -d spare_ms -c def,copies,spare_ms,holder");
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
