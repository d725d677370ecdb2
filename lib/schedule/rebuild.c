#include "schedule/rebuild.h"

#include <stdlib.h>

/* PATH's parts without `.` and `..`, each followed by a slash, so that a folder is a prefix. */
static Str
normalise(Buf *buf, Str path)
{
	buf->len = 0;
	if (str_starts(path, STR("/")))
		buf_add_char(buf, '/');
	size_t fixed = buf->len; /* what `..` cannot take back */
	while (path.len) {
		Str part = str_cut(&path, '/');
		bool goes_up = str_equal(part, STR(".."));
		if (goes_up && buf->len > fixed) {
			for (buf->len--; buf->len > fixed && buf->ptr[buf->len - 1] != '/';)
				buf->len--;
		} else if (part.len && !str_equal(part, STR("."))) {
			buf_add(buf, part);
			buf_add_char(buf, '/');
			fixed = goes_up ? buf->len : fixed;
		}
	}
	return buf_str(buf);
}

size_t
mark_readers(bool *marked, const Build *build, TableReader *sources, const char *file)
{
	Column unit = header_need(&sources->header, STR("unit"));
	Column path = header_need(&sources->header, STR("file"));
	Buf wanted = {0};
	Buf listed = {0};
	size_t count = 0;
	Str edited = normalise(&wanted, str_from(file ? file : ""));
	bool outside = str_starts(edited, STR("/")) || str_starts(edited, STR("../"));
	for (const Row *row; (row = table_next(sources));) {
		Id id = intern_find(&build->names, row->fields[unit]);
		if (id == NO_ID)
			row_refuse(row, unit, "is not among the units; give tables of one recording");
		Str source = normalise(&listed, row_name(row, path));
		bool reads = !file || (str_starts(edited, source) && (source.len || !outside));
		count += reads && !marked[id];
		marked[id] |= reads;
	}
	free(wanted.ptr);
	free(listed.ptr);
	return count;
}

Rebuild *
rebuild_new(const Build *clean)
{
	Rebuild *rebuild = xcalloc(1, sizeof *rebuild);
	Graph deps = build_graph(clean);
	rebuild->clean = clean;
	rebuild->build = build_copy(clean);
	rebuild->dependents = graph_reverse(&deps);
	rebuild->simulator = simulator_new(&rebuild->build);
	rebuild->dirty = xcalloc(clean->units.count, sizeof *rebuild->dirty);
	graph_free(&deps);
	return rebuild;
}

const Schedule *
rebuild_run(Rebuild *rebuild, const bool *edited, const Setup *setup)
{
	size_t count = rebuild->clean->units.count;
	memcpy(rebuild->dirty, edited, count * sizeof *edited);
	graph_reach(&rebuild->dependents, rebuild->dirty);
	rebuild->dirty_count = 0;
	for (Id id = 0; id < count; id++) {
		rebuild->build.units.items[id].cost =
		    rebuild->dirty[id] ? rebuild->clean->units.items[id].cost : 0;
		rebuild->dirty_count += rebuild->dirty[id];
	}
	const Schedule *schedule = simulate(rebuild->simulator, setup);
	rebuild->total = 0;
	for (Id id = 0; id < count; id++)
		rebuild->total += schedule->slots[id].finish - schedule->slots[id].start;
	return schedule;
}
