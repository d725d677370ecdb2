#include "base/cli.h"
#include "base/table/filter.h"
#include "base/table/reader.h"
#include "join/names.h"
#include "read/cargo/depinfo.h"
#include "read/rust/defpath.h"
#include "read/rust/syntax.h"
#include "read/source/modules.h"

static const char usage[] =
    "source-locate [-C FOLDER] DEP_INFO [FILE...]\n"
    "Append the source file of each module and item that mmprof-dump -n lists.\n"
    "  -C FOLDER  where rustc ran; files are named from there\n";

int
main(int argc, char **argv)
{
	const char *folder = ".";
	cli_start(argc, argv, usage);
	while (cli_option("C:"))
		folder = optarg;
	ModuleFiles modules = modules_locate(folder, depinfo_files(cli_operand("DEP_INFO")));

	TableReader *input = table_open(cli_inputs(), "path,symbol_kind");
	Column path = header_need(&input->header, STR("path"));
	Column kind = header_need(&input->header, STR("symbol_kind"));
	Column self_type = header_find(&input->header, STR("self_type"));
	Filter filter = filter_open(&input->header);
	Column file = filter_column(&filter, STR("file"));
	filter_put_header(&filter);
	for (const Row *row; (row = table_next(input));) {
		filter_begin(&filter, row);
		Str word = last_name(row_text(row, defpath_is_impl(row->fields[path]) ? self_type : path));
		bool is_module = is_module_kind(row->fields[kind]);
		filter_set_file(&filter, file,
		                modules_file_of(&modules, row->fields[path], is_module, word));
		filter_put(&filter);
	}
	filter_close(&filter);
	return 0;
}
