#include "base/cli.h"
#include "base/table/writer.h"
#include "read/mono/lines.h"
#include "read/mono/size.h"
#include "read/object/code.h"
#include "read/object/names.h"
#include "read/profile/items.h"
#include "read/rust/mono_name.h"

static const char usage[] =
    "monoparse [-u UNIT] [-s STATS | -n] [FILE...]\n"
    "List what one crate compiled, a row for each item in each CGU: from its rlib or object\n"
    "files, or from the MONO_ITEM lines of -Zprint-mono-items.\n"
    "  -u UNIT   add a unit column with this value\n"
    "  -s STATS  for such lines: add size, and take def, from the JSON of -Zdump-mono-stats\n"
    "  -n        read the list of some objects, and print the modules and items that it shows\n";

typedef struct {
	Str unit;
	Generics *generics; /* null without -s */
	TableWriter out;
	Buf def;
} InstancePrinter;

static void
put_item(InstancePrinter *printer, MonoLine *mono, Place place)
{
	TableWriter *out = &printer->out;
	const Generic *generic =
	    printer->generics && !mono->shim.len ? generics_find(printer->generics, mono->item) : NULL;
	printer->def.len = 0;
	mono_definition(&printer->def, generic ? generic->name : mono->item);
	do {
		Str cgu = {0};
		Str linkage = {0};
		if (mono->placements.len)
			mono_next_placement(mono, place, &cgu, &linkage);
		if (printer->unit.len)
			put_text(out, printer->unit);
		put_text(out, mono->kind);
		put_text(out, mono->item);
		put_text(out, buf_str(&printer->def));
		put_text(out, mono->shim);
		put_text(out, cgu);
		put_text(out, linkage);
		if (printer->generics)
			put_count(out, instance_size(generic));
		end_row(out);
	} while (mono->placements.len);
}

static void
put_lines(InstancePrinter *printer, Paths inputs)
{
	put_header(&printer->out, printer->generics ? "item_kind,item,def,shim,cgu,linkage,size"
	                                            : "item_kind,item,def,shim,cgu,linkage");
	for (size_t i = 0; i < inputs.count; i++) {
		LineReader lines = lines_open(inputs.items[i]);
		MonoLine mono;
		for (Str line; lines_next(&lines, &line);)
			if (mono_read_line(line, lines.place, &mono))
				put_item(printer, &mono, lines.place);
		lines_close(&lines);
	}
}

static void
put_objects(InstancePrinter *printer, Paths inputs)
{
	ObjectFiles objects = {0};
	for (size_t i = 0; i < inputs.count; i++)
		objects_add(&objects, inputs.items[i]);
	put_header(&printer->out, CODE_COLUMNS);
	put_code(objects, printer->unit, &printer->out);
}

static bool
is_object_code(Str path)
{
	return str_ends(path, STR(".rlib")) || str_ends(path, STR(".a")) || str_ends(path, STR(".o"));
}

int
main(int argc, char **argv)
{
	InstancePrinter printer = {.out = writer_stdout()};
	Generics generics;
	bool wants_names = false;
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("u:s:n"));) {
		if (option == 'u') {
			printer.unit = str_from(optarg);
		} else if (option == 's') {
			generics = generics_load(optarg);
			printer.generics = &generics;
		}
		wants_names |= option == 'n';
	}
	Paths inputs = cli_inputs();
	if (printer.unit.len)
		put_field(&printer.out, STR("unit"));
	if (wants_names) {
		put_header(&printer.out, ITEM_COLUMNS);
		put_code_names(table_open(inputs, "defpath"), printer.unit, &printer.out);
	} else if (is_object_code(str_from(inputs.items[0]))) {
		put_objects(&printer, inputs);
	} else {
		put_lines(&printer, inputs);
	}
	writer_close(&printer.out);
	return 0;
}
