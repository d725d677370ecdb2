#include "base/choice.h"
#include "base/cli.h"
#include "read/profile/events.h"
#include "read/profile/groups.h"
#include "read/profile/items.h"
#include "read/profile/references.h"

static const char usage[] =
    "mmprof-dump [-u UNIT] [-g COLUMNS | -n | -r | -R] [FILE...]\n"
    "Decode rustc's self-profiles to a table of events.\n"
    "  -u UNIT     add a unit column with this value\n"
    "  -g COLUMNS  sum self time by these columns, or by subject, task, stage, function or shared\n"
    "  -n          print the crate's modules and items instead\n"
    "  -r          print the references between items instead\n"
    "  -R          the same, with to_crate, which tells two versions of a crate apart\n";

typedef void ProfilePrinter(Profile *profile, Str unit, TableWriter *out);

static void
choose_columns(Groups *groups, const char *list)
{
	for (Str rest = str_from(list); rest.len || !groups->columns.count;) {
		Str name = str_cut(&rest, ',');
		size_t column = find_choice(name, GROUPING_NAMES, GROUPING_COUNT);
		if (column == GROUPING_COUNT)
			cli_misuse("option '-g' takes %s, not '%.*s'",
			           list_choices(GROUPING_NAMES, GROUPING_COUNT), STR_ARG(name));
		for (size_t i = 0; i < groups->columns.count; i++)
			if (groups->columns.items[i] == column)
				cli_misuse("column '%.*s' is named twice", STR_ARG(name));
		VEC_PUSH(groups->columns, (Grouping)column);
	}
}

static void
print_groups(Groups *groups, Paths paths, Str unit, TableWriter *out)
{
	for (size_t i = 0; i < paths.count; i++)
		groups_add_file(groups, paths.items[i]);
	put_groups(groups, unit, out);
}

static void
print_each(ProfilePrinter *print, const char *columns, Paths paths, Str unit, TableWriter *out)
{
	if (unit.len)
		put_field(out, STR("unit"));
	put_header(out, columns);
	for (size_t i = 0; i < paths.count; i++) {
		Profile *profile = profile_open(paths.items[i]);
		print(profile, unit, out);
		profile_close(profile);
	}
}

int
main(int argc, char **argv)
{
	Str unit = {0};
	Groups groups = {0};
	int mode = 0;
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("u:g:nrR"));) {
		if (option == 'u')
			unit = str_from(optarg);
		else if (mode)
			cli_misuse("give only one of '-g', '-n' and '-r'");
		else
			mode = option;
		if (option == 'g')
			choose_columns(&groups, optarg);
	}

	TableWriter out = writer_stdout();
	if (mode == 'g')
		print_groups(&groups, cli_inputs(), unit, &out);
	else if (mode == 'n')
		print_each(put_items, ITEM_COLUMNS, cli_inputs(), unit, &out);
	else if (mode == 'r')
		print_each(put_references, REFERENCE_COLUMNS, cli_inputs(), unit, &out);
	else if (mode == 'R')
		print_each(put_numbered_references, REFERENCE_COLUMNS ",to_crate", cli_inputs(), unit,
		           &out);
	else
		print_each(put_events, EVENT_COLUMNS, cli_inputs(), unit, &out);
	writer_close(&out);
	return 0;
}
