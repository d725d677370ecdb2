#include "advice/references.h"

#include <stdlib.h>

#include "report/dearest.h"
#include "rust/defpath.h"

static Id
symbol_id(References *references, Buf *key, Id unit, Str path)
{
	key->len = 0;
	buf_add(key, KEY_OF(unit));
	buf_add(key, path);
	Id id = intern(&references->keys, buf_str(key));
	if (id == references->symbols.count)
		VEC_PUSH(references->symbols, (Trim){.unit = unit});
	return id;
}

Str
reference_name(const References *references, Id symbol)
{
	return str_skip(intern_key(&references->keys, symbol), sizeof(Id));
}

static void
read_symbols(References *references, TableReader *table, Buf *key)
{
	Column unit = header_need(&table->header, STR("unit"));
	Column symbol = header_need(&table->header, STR("symbol"));
	Column frontend = header_need(&table->header, STR("frontend_ms"));
	Column backend = header_need(&table->header, STR("backend_ms"));
	Nanos total = 0;
	for (const Row *row; (row = table_next(table));) {
		Trim work = {workspace_unit(references->workspace, row, unit),
		             .frontend = counted_time(row, frontend, &total),
		             .backend = counted_time(row, backend, &total)};
		references->is_examined[work.unit] = true;
		if (!defpath_parent(row->fields[symbol]).len)
			continue;
		Id id = symbol_id(references, key, work.unit, row->fields[symbol]);
		references->symbols.items[id] = work;
		references->owned[work.unit] += work.frontend + work.backend;
	}
}

static void
read_edges(References *references, TableReader *table, Buf *key, EdgeList *edges)
{
	Column unit = header_need(&table->header, STR("unit"));
	Column from = header_need(&table->header, STR("from"));
	Column to_unit = header_need(&table->header, STR("to_unit"));
	Column to = header_need(&table->header, STR("to"));
	Interner seen = {0};
	for (const Row *row; (row = table_next(table));) {
		Id user = workspace_unit(references->workspace, row, unit);
		Id owner = workspace_unit(references->workspace, row, to_unit);
		Edge edge = {symbol_id(references, key, user, row->fields[from]), 0};
		edge.to = symbol_id(references, key, owner, row->fields[to]);
		VEC_PUSH(*edges, edge);
		Id use[] = {user, edge.to};
		size_t known = intern_count(&seen);
		if (user != owner && intern(&seen, KEY_OF(use)) == known)
			VEC_PUSH(references->foreign[user], edge.to);
	}
	intern_free(&seen);
}

References
references_read(const Workspace *workspace)
{
	size_t count = workspace->build.units.count;
	References references = {workspace, .foreign = xcalloc(count, sizeof(IdList)),
	                         .is_examined = xcalloc(count, sizeof(bool)),
	                         .owned = xcalloc(count, sizeof(Nanos))};
	TableReader *symbols = workspace_table(workspace, "symbols.tsv", COST_COLUMNS);
	TableReader *table = workspace_table(workspace, "edges.tsv", "from,to_unit,to");
	EdgeList edges = {0};
	Buf key = {0};
	if (symbols && table) {
		read_symbols(&references, symbols, &key);
		read_edges(&references, table, &key, &edges);
	}
	references.needs = graph_build(references.symbols.count, edges.items, edges.count);
	free(edges.items);
	free(key.ptr);
	return references;
}

Trim
needed_work(const References *references, Id dep, IdList used, IdList *beyond)
{
	Trim work = {.unit = dep};
	Interner queue = {0};
	for (size_t i = 0; i < used.count; i++)
		intern(&queue, KEY_OF(used.items[i]));
	for (Id next = 0; next < intern_count(&queue); next++) {
		Id id;
		memcpy(&id, intern_key(&queue, next).ptr, sizeof id);
		const Trim *symbol = &references->symbols.items[id];
		if (symbol->unit != dep) {
			VEC_PUSH(*beyond, symbol->unit);
			continue;
		}
		work.frontend += symbol->frontend;
		work.backend += symbol->backend;
		Ids needs = graph_targets(&references->needs, id);
		for (size_t i = 0; i < needs.count; i++)
			intern(&queue, KEY_OF(needs.items[i]));
	}
	intern_free(&queue);
	return work;
}
