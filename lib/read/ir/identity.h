/* How globals depend on one another, and which are the same code under different names. */
#ifndef IR_IDENTITY_H
#define IR_IDENTITY_H

#include "base/graph/graph.h"
#include "read/ir/module.h"

typedef struct {
	Id *bottom_up; /* every global, each after those that it needs, cycles apart */
	Id *component; /* by global: the same for those in one cycle */
} GlobalOrder;

/* Frees NEEDS, the edges among the globals. */
GlobalOrder global_order(const Module *module, EdgeList needs);
void global_order_free(GlobalOrder *order);

/*
 * By global, a hash of its shape and of the hashes of all that it names; the caller frees the
 * array. What has no shape counts by its symbol, as do the other members of a cycle.
 */
uint64_t *global_hashes(const Module *module);

#endif
