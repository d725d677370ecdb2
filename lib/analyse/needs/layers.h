/* Groups of nodes in layers, so that few edges lead upwards. */
#ifndef NEEDS_LAYERS_H
#define NEEDS_LAYERS_H

#include "base/graph/graph.h"

/*
 * By group, its height from 0; the caller frees the array. Where the groups form no cycle, each is
 * above all that it needs. USERS is NEEDS reversed.
 */
Id *layer_groups(const Graph *needs, const Graph *users, const Id *group_of, size_t group_count);

#endif
