#include "generics/workspace.h"

#include <stdlib.h>
#include <unistd.h>

#include "schedule/simulate.h"
#include "schedule/units.h"
#include "split/codebase.h"

static Table
load(const char *folder, const char *name, const char *needed)
{
	char *path = format_text("%s/%s", folder, name);
	return table_load((Paths){&path, 1}, needed);
}

static Column
column_of(const Row *row, const char *name)
{
	return header_find(row->header, str_from(name));
}

static void
read_build(Workspace *workspace)
{
	Table table = load(workspace->folder, "build.tsv", "jobs");
	if (!table.rows.count)
		die_at(table.header->place, "it has no row; run 'cratetime record'");
	const Row *row = table.rows.items;
	int64_t jobs = row_count(row, column_of(row, "jobs"));
	int64_t cores = row_count(row, column_of(row, "cores"));
	workspace->command = row_text(row, column_of(row, "command"));
	workspace->jobs = (uint32_t)MIN(MAX(jobs, UNLIMITED), MAX_JOBS);
	workspace->cores = (uint32_t)MIN(MAX(cores, 0), MAX_JOBS);
}

static UnitFacts
read_facts(const Row *row)
{
	Str name = row_text(row, column_of(row, "unit"));
	Str package = row_text(row, column_of(row, "package"));
	Str crate = row_text(row, column_of(row, "crate"));
	Str level = row_text(row, column_of(row, "opt_level"));
	package = package.len ? package : str_cut(&name, '/');
	return (UnitFacts){
	    .package = package,
	    .crate = crate.len ? crate : package,
	    .source = row_text(row, column_of(row, "source")),
	    .is_member = row_count(row, column_of(row, "member")) != 0,
	    .is_optimised = level.len && !str_equal(level, STR("0")),
	    .link = MAX(row_time(row, column_of(row, "link_ms")), 0),
	};
}

static void
find_upstream(Workspace *workspace)
{
	const Build *build = &workspace->build;
	Graph graph = build_graph(build);
	size_t words = workspace->words = build->units.count / 64 + 1;
	workspace->order = build_order(build, &graph);
	workspace->upstream = xcalloc(build->units.count * words, sizeof *workspace->upstream);
	for (size_t i = 0; i < build->units.count; i++) {
		uint64_t *own = workspace->upstream + workspace->order[i] * words;
		Ids deps = graph_targets(&graph, workspace->order[i]);
		for (const Id *dep = deps.items; dep < deps.items + deps.count; dep++) {
			own[*dep / 64] |= (uint64_t)1 << *dep % 64;
			for (size_t word = 0; word < words; word++)
				own[word] |= workspace->upstream[*dep * words + word];
		}
	}
	graph_free(&graph);
}

Workspace
workspace_open(const char *folder)
{
	Workspace workspace = {.folder = folder};
	read_build(&workspace);
	workspace.table = load(folder, "units.tsv", UNIT_COLUMNS);
	workspace.build = units_read(&workspace.table);
	units_need_graph(&workspace.build, &workspace.table, "pricing a change");
	workspace.facts = xcalloc(workspace.table.rows.count, sizeof *workspace.facts);
	for (Id id = 0; id < workspace.table.rows.count; id++)
		workspace.facts[id] = read_facts(&workspace.table.rows.items[id]);
	find_upstream(&workspace);
	return workspace;
}

char *
workspace_file(const Workspace *workspace, const char *name)
{
	char *path = format_text("%s/%s", workspace->folder, name);
	if (access(path, F_OK) == 0)
		return path;
	free(path);
	return NULL;
}

TableReader *
workspace_table(const Workspace *workspace, const char *name, const char *needed)
{
	return recording_table(workspace->folder, name, format_text("unit,%s", needed));
}

Id
workspace_unit(const Workspace *workspace, const Row *row, Column column)
{
	Id unit = intern_find(&workspace->build.names, row_name(row, column));
	if (unit == NO_ID)
		row_refuse(row, column, "is not in units.tsv; keep the tables of one recording together");
	return unit;
}

Nanos
counted_time(const Row *row, Column column, Nanos *total)
{
	Nanos time = MAX(row_time(row, column), 0);
	if (time > MAX_BUILD_TIME - *total)
		row_refuse(row, column, "takes the table past the limit of a year");
	*total += time;
	return time;
}

Str
key_in_unit(Buf *key, Id unit, Str name)
{
	key->len = 0;
	buf_add(key, KEY_OF(unit));
	buf_add(key, name);
	return buf_str(key);
}
