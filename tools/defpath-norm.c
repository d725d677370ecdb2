#include "base/cli.h"
#include "base/table/filter.h"
#include "join/instances.h"
#include "join/symbols.h"
#include "read/rust/defpath.h"

static const char usage[] =
    "defpath-norm [-n NAMES] [-c COLUMNS] [-l] [-o] [-w] [FILE...]\n"
    "Append the symbol, the movable item, that each row's owner belongs to.\n"
    "  -n NAMES    the crate's modules and items, from mmprof-dump -n\n"
    "  -c COLUMNS  rewrite these columns in place instead\n"
    "  -l          drop rows with a path in std, core or alloc\n"
    "  -o          give what NAMES does not list to the crate itself\n"
    "  -w          append cause: the own symbol that a mono item is instantiated with\n";

typedef struct {
	Column from, to;
} Rewrite;

typedef struct {
	Symbolizer symbolizer;
	bool drops_standard;
	VEC(Rewrite) rewrites;
	Column unit, item, defpath, cause;
} Normalising;

static Str
cause_of(CrateNames *names, Str item, Str symbol)
{
	Id cause = names ? cause_of_instance(names, item, intern_find(&names->paths, symbol)) : NO_ID;
	return cause == NO_ID ? STR("") : names_path(names, cause);
}

static void
put_row(Normalising *job, Filter *filter, const Row *row)
{
	Names *all = job->symbolizer.names;
	CrateNames *names = all ? names_of_row(all, row, job->unit) : NULL;
	Str item = row_text(row, job->item);
	Str defpath = row_text(row, job->defpath);
	filter_begin(filter, row);
	for (size_t i = 0; i < job->rewrites.count; i++) {
		Rewrite rewrite = job->rewrites.items[i];
		Str symbol = defpath.len
		                 ? symbol_of(&job->symbolizer, names, defpath, STR(""))
		                 : symbol_of(&job->symbolizer, names, row->fields[rewrite.from], item);
		if (job->drops_standard && defpath_is_standard(symbol))
			return;
		filter_set(filter, rewrite.to, symbol);
		if (job->cause != NO_COLUMN)
			filter_set(filter, job->cause, cause_of(names, item, symbol));
	}
	filter_put(filter);
}

static void
normalise(Normalising *job, Paths inputs, const char *in_place, bool wants_cause)
{
	const char *columns = in_place ? in_place : "owner";
	TableReader *input = table_open(inputs, columns);
	Filter filter = filter_open(&input->header);
	for (Str rest = str_from(columns); rest.len;) {
		Column from = header_need(&input->header, str_cut(&rest, ','));
		Column to = in_place ? from : filter_column(&filter, STR("symbol"));
		VEC_PUSH(job->rewrites, (Rewrite){from, to});
	}
	job->unit = header_find(&input->header, STR("unit"));
	job->item = in_place ? NO_COLUMN : header_find(&input->header, STR("item"));
	job->defpath = in_place ? NO_COLUMN : header_find(&input->header, STR("defpath"));
	job->cause = wants_cause ? filter_column(&filter, STR("cause")) : NO_COLUMN;
	filter_put_header(&filter);
	for (const Row *row; (row = table_next(input));)
		put_row(job, &filter, row);
	filter_close(&filter);
}

int
main(int argc, char **argv)
{
	Normalising job = {0};
	char *names_file = NULL;
	const char *in_place = NULL;
	bool wants_cause = false;
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("n:c:low"));) {
		if (option == 'n')
			names_file = optarg;
		else if (option == 'c')
			in_place = optarg;
		job.drops_standard |= option == 'l';
		job.symbolizer.own_only |= option == 'o';
		wants_cause |= option == 'w';
	}
	if (!names_file && (job.symbolizer.own_only || wants_cause))
		cli_misuse("options '-o' and '-w' need '-n'");
	if (in_place && (wants_cause || !*in_place))
		cli_misuse("option '-c' needs columns, and does not go with '-w'");

	Names names = names_file ? names_load(names_file) : (Names){0};
	job.symbolizer.names = names_file ? &names : NULL;
	normalise(&job, cli_inputs(), in_place, wants_cause);
	return 0;
}
