#include "base/graph/edges.h"

#include <stdlib.h>

#include "base/thread.h"

enum { BATCH_NAMES = 1 << 13 };

/* Names wait here to be looked up together, by a second thread, while the next batch is read. */
typedef struct {
	Buf text;
	Str names[BATCH_NAMES];
	size_t count;
	Interner *known;
	EdgeList *edges;
} Batch;

static void
add_name(Batch *batch, Str unit, Str name)
{
	size_t start = batch->text.len;
	if (unit.len) {
		buf_add(&batch->text, unit);
		buf_add_char(&batch->text, '\t');
	}
	buf_add(&batch->text, name);
	batch->names[batch->count++].len = batch->text.len - start;
}

static void *
look_up(void *argument)
{
	Batch *batch = argument;
	Id ids[BATCH_NAMES];
	for (size_t i = 0, at = 0; i < batch->count; at += batch->names[i++].len)
		batch->names[i].ptr = batch->text.ptr + at;
	intern_all(batch->known, batch->names, batch->count, ids);
	for (size_t i = 0; i + 1 < batch->count; i += 2)
		VEC_PUSH(*batch->edges, (Edge){ids[i], ids[i + 1]});
	batch->count = batch->text.len = 0;
	return NULL;
}

/* Returns whether BATCH is full, so that there may be more. */
static bool
read_batch(TableReader *input, Batch *batch)
{
	Column from = header_need(&input->header, STR("from"));
	Column to = header_need(&input->header, STR("to"));
	Column unit = header_find(&input->header, STR("unit"));
	Column to_unit = unit == NO_COLUMN ? NO_COLUMN : header_find(&input->header, STR("to_unit"));
	for (const Row *row; batch->count < BATCH_NAMES && (row = table_next(input));) {
		Str home = unit == NO_COLUMN ? STR("") : row_name(row, unit);
		add_name(batch, home, row_name(row, from));
		if (!row->fields[to].len)
			add_name(batch, home, row->fields[from]);
		else
			add_name(batch, row_text(row, to_unit).len ? row->fields[to_unit] : home,
			         row->fields[to]);
	}
	return batch->count == BATCH_NAMES;
}

static void
read_edges(TableReader *input, Interner *names, EdgeList *edges)
{
	Batch *batches = xcalloc(2, sizeof *batches);
	batches[0].known = batches[1].known = names;
	batches[0].edges = batches[1].edges = edges;
	size_t turn = 0;
	for (bool is_full = read_batch(input, &batches[turn]); is_full; turn ^= 1) {
		pthread_t thread = thread_start(look_up, &batches[turn]);
		is_full = read_batch(input, &batches[turn ^ 1]);
		thread_result(thread);
	}
	look_up(&batches[turn]);
	free(batches[0].text.ptr);
	free(batches[1].text.ptr);
	free(batches);
}

NamedGraph
edges_read(TableReader *input)
{
	Interner names = {0};
	EdgeList edges = {0};
	read_edges(input, &names, &edges);

	size_t count = intern_count(&names);
	NamedGraph named = {.names = xcalloc(count, sizeof(Str)),
	                    .has_units = header_find(&input->header, STR("unit")) != NO_COLUMN};
	Id *sorted = intern_sorted(&names);
	Id *node_of = xcalloc(count, sizeof *node_of);
	for (Id node = 0; node < count; node++) {
		named.names[node] = intern_key(&names, sorted[node]);
		node_of[sorted[node]] = node;
	}
	for (size_t i = 0; i < edges.count; i++)
		edges.items[i] = (Edge){node_of[edges.items[i].from], node_of[edges.items[i].to]};
	named.graph = graph_build(count, edges.items, edges.count);
	free(node_of);
	free(sorted);
	free(edges.items);
	return named;
}
