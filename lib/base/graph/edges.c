#include "base/graph/edges.h"

#include <stdlib.h>

enum { BATCH_NAMES = 128 };

/* Names wait here to be looked up together. */
typedef struct {
	Buf text;
	Str names[BATCH_NAMES];
	size_t count;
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

static void
flush(Batch *batch, Interner *names, EdgeList *edges)
{
	Id ids[BATCH_NAMES];
	for (size_t i = 0, at = 0; i < batch->count; at += batch->names[i++].len)
		batch->names[i].ptr = batch->text.ptr + at;
	intern_all(names, batch->names, batch->count, ids);
	for (size_t i = 0; i + 1 < batch->count; i += 2)
		VEC_PUSH(*edges, (Edge){ids[i], ids[i + 1]});
	batch->count = batch->text.len = 0;
}

static void
read_edges(TableReader *input, Interner *names, EdgeList *edges)
{
	Column from = header_need(&input->header, STR("from"));
	Column to = header_need(&input->header, STR("to"));
	Column unit = header_find(&input->header, STR("unit"));
	Column to_unit = unit == NO_COLUMN ? NO_COLUMN : header_find(&input->header, STR("to_unit"));
	Batch batch = {0};
	for (const Row *row; (row = table_next(input));) {
		Str home = unit == NO_COLUMN ? STR("") : row_name(row, unit);
		add_name(&batch, home, row_name(row, from));
		if (!row->fields[to].len)
			add_name(&batch, home, row->fields[from]);
		else
			add_name(&batch, row_text(row, to_unit).len ? row->fields[to_unit] : home,
			         row->fields[to]);
		if (batch.count == BATCH_NAMES)
			flush(&batch, names, edges);
	}
	flush(&batch, names, edges);
	free(batch.text.ptr);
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
