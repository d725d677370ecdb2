#include "base/cli.h"
#include "model/price.h"
#include "schedule/simulate.h"
#include "schedule/units.h"

static const char usage[] =
    "cost-model [-m MODEL] [-j JOBS] UNITS [FILE...]\n"
    "Price units from their symbols' times, and print UNITS with the new costs.\n"
    "  -m MODEL  default (fitted to UNITS), sum, frontend or modules\n"
    "  -j JOBS   the -j at which LLVM gets its threads; that of UNITS by default\n";

int
main(int argc, char **argv)
{
	ModelKind kind = MODEL_DEFAULT;
	uint32_t jobs = UNLIMITED;
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("m:j:"));) {
		if (option == 'm')
			kind = (ModelKind)cli_choice(model_names, MODEL_COUNT);
		else
			jobs = (uint32_t)cli_count(1, MAX_JOBS);
	}
	char *path = cli_operand("UNITS");
	Table units = table_load((Paths){&path, 1}, "unit");
	Build build = units_read_untimed(&units);
	Code *code = code_read(table_open(cli_inputs(), SYMBOL_COLUMNS), &build, &units);
	if (jobs == UNLIMITED && kind == MODEL_DEFAULT)
		jobs = recorded_jobs(&build);
	price_build(&build, code, kind, jobs);

	Filter filter = filter_open(units.header);
	TimeColumns columns = units_time_columns(&filter, units.header);
	filter_put_header(&filter);
	for (Id id = 0; id < build.units.count; id++) {
		filter_begin(&filter, &units.rows.items[id]);
		if (code[id].listed)
			units_set_times(&filter, &columns, &build.units.items[id]);
		filter_put(&filter);
	}
	filter_close(&filter);
	return 0;
}
