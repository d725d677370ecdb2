#include "present/export/tree.h"

#include <stdlib.h>

#include "base/rank.h"

Id
tree_child(CostTree *tree, Id parent, Str name)
{
	uint32_t depth = parent == NO_ID ? 0 : tree->nodes.items[parent].depth + 1;
	if (depth == MAX_TREE_DEPTH)
		return parent;
	Id id = intern_in(&tree->names, parent + 1, name);
	if (id == tree->nodes.count)
		VEC_PUSH(tree->nodes, (TreeNode){parent, .depth = depth});
	return id;
}

Str
tree_name(const CostTree *tree, Id node)
{
	return intern_key(&tree->names, node);
}

void
tree_sum(CostTree *tree)
{
	TreeNode *nodes = tree->nodes.items;
	for (size_t i = 0; i < tree->nodes.count; i++)
		nodes[i].total = nodes[i].self;
	for (size_t i = tree->nodes.count; i-- > 0;)
		if (nodes[i].parent != NO_ID)
			nodes[nodes[i].parent].total += nodes[i].total;
}

static void
merge_small_frames(CostTree *tree)
{
	TreeNode *nodes = tree->nodes.items;
	tree_sum(tree);
	Nanos whole = 0;
	for (size_t i = 0; i < tree->nodes.count; i++)
		whole += nodes[i].self;
	for (size_t i = tree->nodes.count; i-- > 0;) {
		if (nodes[i].parent == NO_ID || nodes[i].total > whole / MILLION)
			continue;
		nodes[nodes[i].parent].self += nodes[i].self;
		nodes[i].self = nodes[i].total = 0;
	}
}

/* A semicolon, as in [u8; 4], would start a frame. */
static void
add_frame(Buf *stack, Str name)
{
	size_t start = stack->len;
	buf_add(stack, name.len ? name : STR("<unknown>"));
	blank_controls(stack->ptr + start, stack->len - start);
	for (size_t i = start; i < stack->len; i++)
		if (stack->ptr[i] == ';')
			stack->ptr[i] = ',';
}

/* By node, its frames as a name. */
static Ranked *
spell_stacks(const CostTree *tree, Arena *arena)
{
	Ranked *stacks = xcalloc(tree->nodes.count, sizeof *stacks);
	Buf frames = {0};
	for (Id id = 0; id < tree->nodes.count; id++, frames.len = 0) {
		const TreeNode *node = &tree->nodes.items[id];
		if (!node->total)
			continue;
		if (node->parent != NO_ID) {
			buf_add(&frames, stacks[node->parent].name);
			buf_add_char(&frames, ';');
		}
		add_frame(&frames, tree_name(tree, id));
		stacks[id] = (Ranked){.name = str_copy(arena, buf_str(&frames)), .id = id};
	}
	free(frames.ptr);
	return stacks;
}

void
put_folded(CostTree *tree, TableWriter *out)
{
	merge_small_frames(tree);
	Arena arena = {0};
	Ranked *stacks = spell_stacks(tree, &arena);
	size_t count = 0;
	for (size_t i = 0; i < tree->nodes.count; i++)
		if (tree->nodes.items[i].self)
			stacks[count++] = stacks[i];
	rank(stacks, count);

	Nanos owed = 500;
	for (size_t i = 0; i < count; i++, owed %= 1000) {
		owed += tree->nodes.items[stacks[i].id].self;
		if (owed < 1000)
			continue;
		buf_add(&out->pending, stacks[i].name);
		buf_add_char(&out->pending, ' ');
		put_count(out, owed / 1000);
		end_row(out);
	}
	arena_free(&arena);
	free(stacks);
}
