#include "base/cli.h"
#include "base/text/human.h"
#include "base/text/layout.h"

static const char usage[] =
    "tsv-show [-t TITLE] [-f FORM] [FILE...]\n"
    "Print a table for people: aligned, with times in their units, at the terminal's width.\n"
    "  -t TITLE  put this above it, or print nothing if there are no rows\n"
    "  -f FORM   print each row as this sentence, in which {column} is a field\n";

static void
lay_out_forms(Buf *out, const Table *table, const char *form, LayoutStyle style)
{
	Buf sentence = {0};
	for (size_t i = 0; i < table->rows.count; i++, sentence.len = 0) {
		add_filled_form(&sentence, str_from(form), &table->rows.items[i]);
		lay_out_paragraph(out, buf_str(&sentence), style);
	}
}

int
main(int argc, char **argv)
{
	const char *title = NULL;
	const char *form = NULL;
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("t:f:"));)
		*(option == 't' ? &title : &form) = optarg;

	Table table = table_load(cli_inputs(), "");
	LayoutStyle style = layout_for_stdout();
	Buf out = {0};
	if (title && !table.rows.count)
		return 0;
	if (title) {
		buf_add_char(&out, '\n');
		lay_out_paragraph(&out, str_from(title), style);
		style.indent = 2;
	}
	if (form)
		lay_out_forms(&out, &table, form, style);
	else
		lay_out_table(&out, &table, style);
	file_write(STDOUT_FILENO, "stdout", buf_str(&out));
	return 0;
}
