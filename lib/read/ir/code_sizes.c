#include "read/ir/code_sizes.h"

#include "base/table/reader.h"

CodeSizes
code_sizes_load(const char *path)
{
	CodeSizes sizes = {0};
	TableReader *input = table_open(one_path(path), "function,bytes");
	Column function = header_need(&input->header, STR("function"));
	Column size = header_need(&input->header, STR("bytes"));
	for (const Row *row; (row = table_next(input));) {
		Id id = intern(&sizes.symbols, row_name(row, function));
		int64_t bytes = row_count(row, size);
		if (bytes == UNKNOWN || bytes > UINT32_MAX)
			row_refuse(row, size, "is not a size below 4 GB; nm prints sizes with '-S -t d'");
		if (id == sizes.bytes.count)
			VEC_PUSH(sizes.bytes, 0);
		sizes.bytes.items[id] = MAX(sizes.bytes.items[id], bytes);
	}
	return sizes;
}
