#include "base/cli.h"
#include "base/text/human.h"
#include "base/text/layout.h"
#include "base/text/markdown.h"

static const char usage[] =
    "tsv-show [-m] [-t TITLE] [-f FORM] [FILE...]\n"
    "Print a table for people: aligned, with times in their units, at the terminal's width.\n"
    "  -m        write Markdown instead\n"
    "  -t TITLE  put this above it, or print nothing if there are no rows\n"
    "  -f FORM   print each row as this sentence, in which {column} is a field\n";

typedef struct {
	Buf text;
	LayoutStyle style;
	bool is_markdown;
} Shown;

static void
show_paragraph(Shown *shown, Str text)
{
	if (shown->is_markdown)
		add_markdown_paragraph(&shown->text, text);
	else
		lay_out_paragraph(&shown->text, text, shown->style);
}

static void
show_rows(Shown *shown, const Table *table, const char *form)
{
	Buf sentence = {0};
	for (size_t i = 0; form && i < table->rows.count; i++, sentence.len = 0) {
		add_filled_form(&sentence, str_from(form), &table->rows.items[i]);
		show_paragraph(shown, buf_str(&sentence));
	}
	if (!form && shown->is_markdown)
		add_markdown_table(&shown->text, table);
	else if (!form)
		lay_out_table(&shown->text, table, shown->style);
}

int
main(int argc, char **argv)
{
	const char *title = NULL;
	const char *form = NULL;
	Shown shown = {.style = layout_for_stdout()};
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("mt:f:"));) {
		if (option == 'm')
			shown.is_markdown = true;
		else
			*(option == 't' ? &title : &form) = optarg;
	}

	Table table = table_load(cli_inputs(), "");
	if (title && !table.rows.count)
		return 0;
	if (title) {
		buf_add(&shown.text, shown.is_markdown ? STR("") : STR("\n"));
		show_paragraph(&shown, str_from(title));
		shown.style.indent = 2;
	}
	show_rows(&shown, &table, form);
	file_write(STDOUT_FILENO, "stdout", buf_str(&shown.text));
	return 0;
}
