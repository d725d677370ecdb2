#include "read/cargo/reports.h"

#include "read/cargo/analysis.h"
#include "read/cargo/timings.h"
#include "read/cargo/unit_graph.h"

static void
read_json(CargoBuild *build, Str text, const char *file)
{
	Str rest = text;
	Place place = {file, 1};
	const Json *first = json_read(&rest, &place, &build->arena);
	if (json_get(first, "run_id"))
		analysis_read(build, text, file);
	else if (!json_get(first, "units"))
		die_at((Place){file, 0}, "this JSON is neither a unit graph nor a build-analysis log; "
		                         "'cargo build --timings' writes a report that can be read");
	else if (rest.len)
		die_at(place, "text follows the unit graph; give one build's report at a time");
	else
		unit_graph_read(build, first);
}

CargoBuild
report_read(Str text, const char *file)
{
	CargoBuild build = cargo_build_new();
	str_eat(&text, BYTE_ORDER_MARK);
	Str content = str_trim(text);
	if (!content.len)
		die_at((Place){file, 0}, "the file is empty; 'cargo build --timings' writes a report");
	if (str_starts(content, STR("\x1f\x8b")))
		die_at((Place){file, 0}, "the file is compressed; pipe it through 'gzip -dc'");
	if (content.ptr[0] == '{')
		read_json(&build, text, file);
	else
		timings_read(&build, text, file);

	for (size_t i = 0; i < build.units.count; i++) {
		const CargoUnit *unit = &build.units.items[i];
		if (unit->cost != UNKNOWN)
			build.wall = MAX(build.wall, unit->start + unit->cost);
	}
	return build;
}
