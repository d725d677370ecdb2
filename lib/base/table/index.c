#include "base/table/index.h"

Interner
table_index(const Table *table, Column column)
{
	Interner index = {0};
	for (Id id = 0; id < table->rows.count; id++)
		if (intern(&index, row_name(&table->rows.items[id], column)) != id)
			row_refuse(&table->rows.items[id], column, "is listed twice; keep one of the rows");
	return index;
}

Id
row_reference(const Row *row, Column column, const Interner *index, const Table *indexed)
{
	Id id = intern_find(index, row->fields[column]);
	if (id == NO_ID)
		row_refuse(row, column,
		           format_text("is not in %s; spell it as there", indexed->header->place.file));
	return id;
}
