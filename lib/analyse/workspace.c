#include "analyse/workspace.h"

#include <stdlib.h>

#include "predict/schedule/simulate.h"

static void
read_build(Workspace *workspace)
{
	Table table = table_load(path_in(workspace->folder, "build.tsv"), "jobs");
	if (!table.rows.count)
		die_at(table.header->place, "it has no row; run 'cratetime record'");
	const Row *row = table.rows.items;
	int64_t jobs = count_in(row, "jobs");
	int64_t cores = count_in(row, "cores");
	workspace->command = text_in(row, "command");
	workspace->jobs = (uint32_t)MIN(MAX(jobs, UNLIMITED), MAX_JOBS);
	workspace->cores = (uint32_t)MIN(MAX(cores, 0), MAX_JOBS);
}

static UnitFacts
read_facts(const Row *row)
{
	Str package = unit_package(row);
	Str crate = text_in(row, "crate");
	Str level = text_in(row, "opt_level");
	return (UnitFacts){
	    .package = package,
	    .crate = crate.len ? crate : package,
	    .source = text_in(row, "source"),
	    .is_member = count_in(row, "member") != 0,
	    .is_optimised = level.len && level.ptr[0] != '0',
	    .link = MAX(time_in(row, "link_ms"), 0),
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
	workspace->places = xcalloc(build->units.count, sizeof *workspace->places);
	for (Id i = 0; i < build->units.count; i++) {
		workspace->places[workspace->order[i]] = i;
		uint64_t *own = workspace->upstream + workspace->order[i] * words;
		Ids deps = graph_targets(&graph, workspace->order[i]);
		for (const Id *dep = deps.items; dep < deps.items + deps.count; dep++) {
			Id place = workspace->places[*dep];
			own[place / 64] |= (uint64_t)1 << place % 64;
			for (size_t word = 0; word <= place / 64; word++)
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
	workspace.table = table_load(path_in(folder, "units.tsv"), UNIT_COLUMNS);
	workspace.build = units_read(&workspace.table);
	units_need_graph(&workspace.build, &workspace.table, "pricing a change");
	workspace.facts = xcalloc(workspace.table.rows.count, sizeof *workspace.facts);
	for (Id id = 0; id < workspace.table.rows.count; id++)
		workspace.facts[id] = read_facts(&workspace.table.rows.items[id]);
	find_upstream(&workspace);
	return workspace;
}

TableReader *
workspace_table(const Workspace *workspace, const char *name, const char *needed)
{
	return table_open_in(workspace->folder, name, format_text("unit,%s", needed));
}

Id
next_common_upstream(const Workspace *workspace, IdList units, Id after)
{
	size_t place = after == NO_ID ? 0 : workspace->places[after] + 1;
	while (place < workspace->build.units.count) {
		uint64_t common = UINT64_MAX;
		for (size_t i = 0; i < units.count && common; i++)
			common &= workspace->upstream[units.items[i] * workspace->words + place / 64];
		common >>= place % 64;
		if (common & 1)
			return workspace->order[place];
		place += common ? 1 : 64 - place % 64;
	}
	return NO_ID;
}
