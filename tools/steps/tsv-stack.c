#include "base/cli.h"
#include "base/path.h"
#include "base/table/reader.h"
#include "base/table/writer.h"

static const char usage[] =
    "tsv-stack FILE...\n"
    "Stack tables that start with the columns model and subject: a row for each other field.\n";

static void
put_table(const char *path, TableWriter *out)
{
	TableReader *table = table_open(one_path(path), "model,subject");
	Str file = path_base(str_from(path));
	Str section = str_cut(&file, '.');
	for (const Row *row; (row = table_next(table));) {
		for (Column column = 2; column < table->header.names.count; column++) {
			Str fields[] = {section, row->fields[0], row->fields[1],
			                table->header.names.items[column], row->fields[column]};
			if (!row->fields[column].len)
				continue;
			for (size_t i = 0; i < COUNT_OF(fields); i++)
				put_field(out, fields[i]);
			end_row(out);
		}
	}
}

int
main(int argc, char **argv)
{
	cli_start(argc, argv, usage);
	cli_option("");
	Paths inputs = cli_inputs();
	TableWriter out = writer_stdout();
	put_header(&out, "section,model,subject,measure,value");
	for (size_t i = 0; i < inputs.count; i++)
		put_table(inputs.items[i], &out);
	writer_close(&out);
	return 0;
}
