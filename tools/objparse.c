#include "base/cli.h"
#include "read/object/code.h"
#include "read/object/names.h"
#include "read/profile/items.h"

static const char usage[] =
    "objparse [-u UNIT] [-n] [FILE...]\n"
    "List the functions and statics in one crate's object files, or in its rlib.\n"
    "  -u UNIT  add a unit column with this value\n"
    "  -n       read that list, and print the modules and items that it shows\n";

int
main(int argc, char **argv)
{
	Str unit = {0};
	bool wants_names = false;
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("u:n"));) {
		unit = option == 'u' ? str_from(optarg) : unit;
		wants_names |= option == 'n';
	}
	Paths inputs = cli_inputs();
	TableWriter out = writer_stdout();
	if (unit.len)
		put_field(&out, STR("unit"));
	put_header(&out, wants_names ? ITEM_COLUMNS : CODE_COLUMNS);
	if (wants_names) {
		put_code_names(table_open(inputs, "defpath"), unit, &out);
	} else {
		ObjectFiles objects = {0};
		for (size_t i = 0; i < inputs.count; i++)
			objects_add(&objects, inputs.items[i]);
		put_code(objects, unit, &out);
	}
	writer_close(&out);
	return 0;
}
