#include "base/cli.h"
#include "base/table/writer.h"
#include "read/mono/lines.h"
#include "read/mono/size.h"
#include "read/rust/mono_name.h"

static const char usage[] =
    "monoparse [-u UNIT] [-s STATS] [FILE...]\n"
    "Turn rustc's MONO_ITEM lines into a table: a row for each item in each CGU.\n"
    "  -u UNIT   add a unit column with this value\n"
    "  -s STATS  add a size column, and take def, from the JSON of -Zdump-mono-stats\n";

typedef struct {
	Str unit;
	Generics *generics; /* null without -s */
	TableWriter out;
	Buf def;
} Printer;

static void
put_item(Printer *printer, MonoLine *mono, Place place)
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

int
main(int argc, char **argv)
{
	Printer printer = {.out = writer_stdout()};
	Generics generics;
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("u:s:"));) {
		if (option == 'u') {
			printer.unit = str_from(optarg);
		} else {
			generics = generics_load(optarg);
			printer.generics = &generics;
		}
	}

	if (printer.unit.len)
		put_field(&printer.out, STR("unit"));
	put_header(&printer.out, printer.generics ? "item_kind,item,def,shim,cgu,linkage,size"
	                                          : "item_kind,item,def,shim,cgu,linkage");
	Paths inputs = cli_inputs();
	for (size_t i = 0; i < inputs.count; i++) {
		LineReader lines = lines_open(inputs.items[i]);
		MonoLine mono;
		for (Str line; lines_next(&lines, &line);)
			if (mono_read_line(line, lines.place, &mono))
				put_item(&printer, &mono, lines.place);
		lines_close(&lines);
	}
	writer_close(&printer.out);
	return 0;
}
