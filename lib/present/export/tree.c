#include "present/export/tree.h"

#include <stdlib.h>

Id
tree_child(CostTree *tree, Id parent, Str name)
{
	uint32_t depth = parent == NO_ID ? 0 : tree->nodes.items[parent].depth + 1;
	if (depth == MAX_TREE_DEPTH)
		return parent;
	Id id = intern(&tree->keys, key_under(&tree->key, parent, name));
	if (id == tree->nodes.count)
		VEC_PUSH(tree->nodes, (TreeNode){parent, .depth = depth});
	return id;
}

Str
tree_name(const CostTree *tree, Id node)
{
	return str_skip(intern_key(&tree->keys, node), sizeof(Id));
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
	clean_text(stack->ptr + start, stack->len - start);
	for (size_t i = start; i < stack->len; i++)
		if (stack->ptr[i] == ';')
			stack->ptr[i] = ',';
}

typedef struct {
	Str frames;
	Nanos time;
} Stack;

static int
compare_stacks(const void *a, const void *b)
{
	return str_compare(((const Stack *)a)->frames, ((const Stack *)b)->frames);
}

void
put_folded(CostTree *tree, TableWriter *out)
{
	merge_small_frames(tree);
	Stack *stacks = xcalloc(tree->nodes.count, sizeof *stacks);
	Arena arena = {0};
	Buf frames = {0};
	for (Id id = 0; id < tree->nodes.count; id++, frames.len = 0) {
		const TreeNode *node = &tree->nodes.items[id];
		if (!node->total)
			continue;
		if (node->parent != NO_ID) {
			buf_add(&frames, stacks[node->parent].frames);
			buf_add_char(&frames, ';');
		}
		add_frame(&frames, tree_name(tree, id));
		stacks[id] = (Stack){str_copy(&arena, buf_str(&frames)), node->self};
	}
	size_t count = 0;
	for (size_t i = 0; i < tree->nodes.count; i++)
		if (stacks[i].time)
			stacks[count++] = stacks[i];
	sort(stacks, count, sizeof *stacks, compare_stacks);

	Nanos owed = 500;
	for (size_t i = 0; i < count; i++, owed %= 1000) {
		owed += stacks[i].time;
		if (owed < 1000)
			continue;
		buf_add(&out->pending, stacks[i].frames);
		buf_add_char(&out->pending, ' ');
		put_count(out, owed / 1000);
		end_row(out);
	}
	free(frames.ptr);
	arena_free(&arena);
	free(stacks);
}
