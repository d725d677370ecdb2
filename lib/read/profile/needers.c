#include "read/profile/needers.h"

#include <stdlib.h>

#include "read/rust/defpath.h"

/* A judgement: nobody would change more items than this to be rid of what they share. */
enum { MOST_NEEDERS = 16 };

Needers *
needers_open(Keys *keys)
{
	Needers needers = {keys,
	                   {.most = MOST_NEEDERS},
	                   .by_query = xcalloc(keys->profile->strings.virtual_count, sizeof(Id))};
	return xduplicate(&needers, 1, sizeof needers);
}

void
needers_close(Needers *needers)
{
	owners_free(&needers->sets);
	free(needers->by_query);
	free(needers->by_path.items);
	free(needers);
}

/* Work that two methods of one impl share is that impl's alone. */
static Str
item_around(const Keys *keys, Str path)
{
	Str prefix = defpath_crate(path);
	do
		prefix = defpath_extend(path, prefix);
	while (prefix.len < path.len && intern_find(&keys->paths, prefix) < keys->module_count);
	return defpath_is_unnamed_const(prefix) ? defpath_item(path) : prefix;
}

Id
needers_of_path(Needers *needers, Id path)
{
	while (needers->by_path.count <= path)
		VEC_PUSH(needers->by_path, NO_OWNERS);
	Keys *keys = needers->keys;
	Id *set = &needers->by_path.items[path];
	if (*set == NO_OWNERS)
		*set = owners_one(&needers->sets,
		                  intern(&keys->paths, item_around(keys, key_path(keys, path))));
	return *set;
}

Id
needers_of_event(Needers *needers, const Event *event, Id askers)
{
	if (event->id >= needers->keys->profile->strings.virtual_count)
		return askers;
	Id *known = &needers->by_query[event->id];
	if (*known == NO_OWNERS || *known == askers)
		*known = askers;
	else
		*known = owners_union(&needers->sets, (Id[]){*known, askers}, 2);
	return event->payload == EVENT_INTERVAL ? *known : askers;
}
