#include "analyse/generics/tables.h"
#include "base/cli.h"
#include "predict/schedule/simulate.h"
#include "record/store.h"

static const char usage[] =
    "generic-rank [-j JOBS] [-u | -c | -s | -o OUT] DIR\n"
    "Rank a recording's generic functions by what their instances cost to compile.\n"
    "  -j JOBS  price sharing at this -j, not that of the recording\n"
    "  -u       print the generics that the code uses, each with all that it brings\n"
    "  -c       print the symbols that cause each one's instances\n"
    "  -s       print one row for all of them together\n"
    "  -o OUT   write all four tables into this folder instead\n";

int
main(int argc, char **argv)
{
	void (*put)(Catalog *, TableWriter *) = put_generics;
	uint32_t jobs = 0;
	const char *tables = NULL;
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("j:ucso:"));) {
		if (option == 'j')
			jobs = (uint32_t)cli_count(1, MAX_JOBS);
		else if (put != put_generics || tables)
			cli_misuse("give only one of '-u', '-c', '-s' and '-o'");
		else if (option == 'o')
			tables = optarg;
		else
			put = option == 'u' ? put_calls : option == 'c' ? put_causes : put_generics_total;
	}
	const char *folder = cli_operand("DIR");
	cli_end();

	Recording *recording = recording_open(folder, jobs);
	recording_need_graph(recording, "pricing a change");
	if (tables) {
		const OutputKind kind = {"the tables of generics", "generics.tsv"};
		const char *draft = draft_for_exit(tables, kind);
		write_generics(catalog_of(recording), draft);
		draft_publish(draft, kind);
		return 0;
	}
	TableWriter out = writer_stdout();
	put(catalog_of(recording), &out);
	writer_close(&out);
	return 0;
}
