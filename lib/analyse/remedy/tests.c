/* Integration tests, of which cargo makes a program for each file. */
#include <stdlib.h>

#include "analyse/remedy/finder.h"
#include "base/path.h"
#include "base/text/human.h"

enum { LEAST_PROGRAMS = 3 };

/* A guess: what each program repeats is most of what the cheapest of them costs. */
enum { REPEATED_PERCENT = 90 };

static void
consider(Finder *finder, Ids tests)
{
	const Recording *recording = finder->recording;
	const Unit *units = recording->build.units.items;
	Str package = recording->facts[tests.items[0]].package;
	Remedy remedy = {"tests", tests.items[0],
	                 .recipe = {format_text("one-test-program-for-%.*s", STR_ARG(package)),
	                            .caveat = "Tests of different files now share a process, and their "
	                                      "names start with their file's.",
	                            .needs_review = true}};
	VEC_PUSH(remedy.recipe.edits, (Edit){EDIT_MERGE_TESTS, .package = package});
	Nanos cheapest = INT64_MAX;
	for (size_t i = 0; i < tests.count; i++)
		cheapest = MIN(cheapest, units[tests.items[i]].cost);
	Nanos repeated = cheapest / 100 * REPEATED_PERCENT;
	Nanos added = 0;
	for (size_t i = 1; i < tests.count; i++) {
		VEC_PUSH(remedy.dropped, tests.items[i]);
		added += units[tests.items[i]].cost - repeated;
	}
	VEC_PUSH(remedy.trims, (Trim){tests.items[0], .frontend = -added / 2, .backend = -added / 2});
	buf_printf(&remedy.advice, "Build the integration tests of %.*s as one program",
	           STR_ARG(package));
	buf_printf(&remedy.evidence, "There are %zu, and each takes at least %s to compile and link.",
	           tests.count, duration_text(cheapest));
	buf_printf(&remedy.command, "tsv-pick -w kind=test -c unit,cost_ms,link_ms");
	add_table_path(&remedy.command, finder, "units.tsv");
	if (could_matter(finder, repeated * (Nanos)(tests.count - 1)))
		put_remedy(finder, &remedy);
}

void
find_many_tests(Finder *finder)
{
	const Recording *recording = finder->recording;
	size_t count = recording->build.units.count;
	Interner packages = {0};
	Id *package_of = xcalloc(count, sizeof *package_of);
	for (Id id = 0; id < count; id++) {
		bool is_file =
		    recording->build.units.items[id].kind == UNIT_TEST &&
		    str_equal(path_base(path_folder(unit_text(recording, id, "source"))), STR("tests"));
		package_of[id] = is_file ? intern(&packages, recording->facts[id].package) : (Id)count;
	}
	Graph groups = graph_group(package_of, count, count + 1);
	for (Id package = 0; package < intern_count(&packages); package++)
		if (graph_targets(&groups, package).count >= LEAST_PROGRAMS)
			consider(finder, graph_targets(&groups, package));
	free(package_of);
	graph_free(&groups);
	intern_free(&packages);
}
