#include "read/ir/output.h"

#include "read/demangle/definition.h"
#include "read/demangle/demangle.h"

void
output_header(Output *out, const char *names)
{
	if (out->unit)
		put_field(&out->table, STR("unit"));
	put_header(&out->table, names);
}

TableWriter *
output_row(Output *out)
{
	if (out->unit)
		put_text(&out->table, str_from(out->unit));
	return &out->table;
}

void
output_name(Output *out, Str symbol)
{
	out->scratch.len = 0;
	demangle(&out->scratch, symbol, DEMANGLE_PLAIN);
	put_text(&out->table, buf_str(&out->scratch));
}

void
output_definition(Output *out, Str symbol)
{
	out->scratch.len = 0;
	add_definition(&out->scratch, symbol);
	put_text(&out->table, buf_str(&out->scratch));
}
