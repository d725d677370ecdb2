#include "analyse/generics/sharing.h"

#include <stdlib.h>

#include "load/upstream.h"

/* One instance, in each unit that compiles it. */
typedef struct {
	IdList instances, units;
	IdList mentioned; /* the units that define its function and its types */
	Nanos backend;
} Copies;

typedef VEC(Copies) CopiesList;

static CopiesList
gather_copies(Catalog *catalog, Id definition)
{
	CopiesList list = {0};
	Interner names = {0};
	Buf name = {0};
	Ids members = graph_targets(&catalog->instances_of, definition);
	for (size_t i = 0; i < members.count; i++, name.len = 0) {
		const Instance *instance = &catalog->instances.items[members.items[i]];
		IdList mentioned = {0};
		add_common_name(catalog, instance, &name, &mentioned);
		/* A test target's types are spelled like its library's, but they are other types. */
		if (catalog->recording->build.units.items[instance->unit].kind != UNIT_LIB &&
		    has_id(mentioned, instance->unit))
			buf_add(&name, KEY_OF(instance->unit));
		Id id = intern(&names, buf_str(&name));
		if (id >= list.count)
			VEC_PUSH(list, (Copies){.mentioned = mentioned});
		else
			free(mentioned.items);
		VEC_PUSH(list.items[id].instances, members.items[i]);
		VEC_PUSH(list.items[id].units, instance->unit);
		list.items[id].backend += instance->backend;
	}
	intern_free(&names);
	free(name.ptr);
	return list;
}

/* Opt-levels at which rustc shares the same generics. */
typedef enum {
	LEVELS_NONE,  /* 0: all but those marked inline(always) */
	LEVELS_LIGHT, /* 1, s and z: nor those marked inline */
	LEVELS_FULL,  /* 2 and 3: only those marked inline(never) */
	LEVEL_CLASSES
} LevelClass;

static LevelClass
level_class(const Recording *recording, Id unit)
{
	Str level = unit_text(recording, unit, "opt_level");
	if (!level.len || level.ptr[0] == '0')
		return LEVELS_NONE;
	return level.ptr[0] == '2' || level.ptr[0] == '3' ? LEVELS_FULL : LEVELS_LIGHT;
}

/* The recording has no attributes, but a library exports just the instances that it would share. */
static void
find_shared_levels(const Catalog *catalog, Id definition, bool is_shared_at[LEVEL_CLASSES])
{
	for (LevelClass level = 0; level < LEVEL_CLASSES; level++)
		is_shared_at[level] = level != LEVELS_FULL;
	Ids members = graph_targets(&catalog->instances_of, definition);
	for (size_t i = 0; i < members.count; i++) {
		const Instance *instance = &catalog->instances.items[members.items[i]];
		if (instance->linkage != LINKAGE_UNKNOWN)
			is_shared_at[level_class(catalog->recording, instance->unit)] =
			    instance->linkage == LINKAGE_EXPORTED;
	}
}

/* A copy that has another upstream of it is one that rustc would not share. */
static bool
can_share(const Catalog *catalog, const Copies *copies, const bool *is_shared_at)
{
	for (size_t i = 0; i < copies->instances.count; i++) {
		const Instance *instance = &catalog->instances.items[copies->instances.items[i]];
		if (instance->linkage == LINKAGE_UNKNOWN
		        ? !is_shared_at[level_class(catalog->recording, instance->unit)]
		        : instance->linkage == LINKAGE_PRIVATE)
			return false;
		for (size_t j = 0; j < copies->instances.count; j++)
			if (is_downstream(catalog->recording, instance->unit, copies->units.items[j]))
				return false;
	}
	return true;
}

static bool
can_hold(const Catalog *catalog, const Copies *copies, Id holder)
{
	Recording *recording = catalog->recording;
	if (!recording->facts[holder].is_member ||
	    recording->build.units.items[holder].kind != UNIT_LIB)
		return false;
	for (size_t i = 0; i < copies->mentioned.count; i++) {
		Id needed = copies->mentioned.items[i];
		if (needed != holder && !is_downstream(recording, holder, needed))
			return false;
	}
	return true;
}

/* The furthest upstream, where its codegen is the soonest out of the way. */
static Id
find_holder(const Catalog *catalog, const Copies *copies)
{
	Id holder = NO_ID;
	do
		holder = next_common_upstream(catalog->recording, copies->units, holder);
	while (holder != NO_ID && !can_hold(catalog, copies, holder));
	return holder;
}

/* Without a holder, the first copy stays where it is, and stands for that in a new crate. */
static void
trim_copies(const Catalog *catalog, const Copies *copies, Id holder, TrimList *trims)
{
	for (size_t i = holder == NO_ID; i < copies->instances.count; i++) {
		const Instance *instance = &catalog->instances.items[copies->instances.items[i]];
		trim_of(trims, instance->unit)->backend += instance->backend;
	}
	if (holder != NO_ID)
		trim_of(trims, holder)->backend -= copies->backend / (Nanos)copies->instances.count;
}

Sharing
find_sharing(Catalog *catalog, Id definition)
{
	Sharing sharing = {.holder = NO_ID};
	if (catalog->definitions.items[definition].unit_count < 2)
		return sharing;
	Nanos most_spare = 0;
	bool is_shared_at[LEVEL_CLASSES];
	find_shared_levels(catalog, definition, is_shared_at);
	CopiesList list = gather_copies(catalog, definition);
	for (Copies *copies = list.items; copies < list.items + list.count; copies++) {
		Nanos repeated = copies->backend - copies->backend / (Nanos)copies->instances.count;
		Str item = catalog->instances.items[copies->instances.items[0]].item;
		sharing.copies += item_is_closure(item) ? 0 : copies->instances.count - 1;
		sharing.repeated += repeated;
		if (repeated && can_share(catalog, copies, is_shared_at)) {
			Id holder = find_holder(catalog, copies);
			trim_copies(catalog, copies, holder, &sharing.trims);
			sharing.spare += repeated;
			sharing.holder = repeated > most_spare ? holder : sharing.holder;
			most_spare = MAX(most_spare, repeated);
		}
		free(copies->instances.items);
		free(copies->units.items);
		free(copies->mentioned.items);
	}
	free(list.items);
	return sharing;
}
