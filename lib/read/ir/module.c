#include "read/ir/module.h"

#include <stdlib.h>

Id
module_global(Module *module, Str symbol)
{
	Id id = intern(&module->symbols, symbol);
	if (id == module->globals.count)
		VEC_PUSH(module->globals, (Global){.function = NO_ID, .attribute_group = NO_ID});
	return id;
}

Str
module_branch_weights(const Module *module, Id number)
{
	Id id = intern_find(&module->weight_nodes, KEY_OF(number));
	return id == NO_ID ? STR("") : module->branch_weights.items[id];
}

void
module_free(Module *module)
{
	intern_free(&module->symbols);
	intern_free(&module->weight_nodes);
	arena_free(&module->arena);
	free(module->branch_weights.items);
	free(module->globals.items);
	free(module->functions.items);
	free(module->mentions.items);
	free(module->attribute_groups.items);
}
