#include "analyse/split/tables.h"
#include "base/cli.h"
#include "present/advice/output.h"
#include "present/advice/price.h"

static const char usage[] =
    "remedy-rank [-j JOBS] [-f FORMAT] [-n TOP] [-o PLAN] DIR\n"
    "Rank the changes to a recorded build by the wall time that each would save.\n"
    "  -j JOBS    price them at this -j, not that of the recording\n"
    "  -f FORMAT  tsv (the default), text, or brief for text without the evidence\n"
    "  -n TOP     print only the first TOP rows\n"
    "  -o PLAN    write the tables of the split that was priced into this folder\n";

typedef enum { AS_TSV, AS_TEXT, AS_BRIEF } Format;

static const char *const format_names[] = {"tsv", "text", "brief"};

/* Returns the study of splits, if there is one. */
static const Study *
find_all(Advisor *advisor)
{
	Catalog catalog = catalog_read(advisor->workspace);
	find_exploding_generics(advisor, &catalog);
	find_repeated_instances(advisor, &catalog);
	find_slow_items(advisor, &catalog);
	find_slow_macros(advisor);
	find_slow_scripts(advisor);
	find_slow_linker(advisor);
	find_more_cores(advisor);
	if (!has_file(advisor->workspace->folder, "symbols.tsv") ||
	    !has_file(advisor->workspace->folder, "edges.tsv"))
		return NULL;
	Codebase *codebase = codebase_read(advisor->workspace->folder);
	find_needless_edges(advisor, codebase);
	return find_split(advisor, codebase);
}

static void
print(const Advisor *advisor, Format format)
{
	TableWriter out = writer_stdout();
	if (format == AS_TSV)
		put_advice(advisor, &out);
	else
		lay_out_advice(&out.pending, advisor, format == AS_BRIEF, layout_for_stdout());
	writer_close(&out);
}

int
main(int argc, char **argv)
{
	uint32_t jobs = 0;
	size_t top = SIZE_MAX;
	Format format = AS_TSV;
	const char *plan = NULL;
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("j:f:n:o:"));) {
		if (option == 'j')
			jobs = (uint32_t)cli_count(1, MAX_JOBS);
		else if (option == 'f')
			format = (Format)cli_choice(format_names, COUNT_OF(format_names));
		else if (option == 'o')
			plan = optarg;
		else
			top = (size_t)cli_count(1, INT32_MAX);
	}
	const char *folder = cli_operand("DIR");
	cli_end();
	if (plan && has_file(plan, "symbols.tsv"))
		cli_misuse("PLAN is a recording, whose units.tsv it would replace; name another folder");

	Workspace workspace = workspace_open(folder);
	workspace.jobs = jobs ? jobs : workspace.jobs;
	Advisor advisor = advisor_open(&workspace);
	const Study *study = find_all(&advisor);
	if (plan && study)
		write_study(study, plan, NULL);
	price_advice(&advisor, top);
	print(&advisor, format);
	return 0;
}
