#include "read/symbol_rows.h"

#include "base/choice.h"
#include "read/rust/defpath.h"

SymbolColumns
symbol_columns(const Header *header)
{
	return (SymbolColumns){.unit = header_find(header, STR("unit")),
	                       .path = header_need(header, STR("symbol")),
	                       .kind = header_find(header, STR("symbol_kind")),
	                       .name = header_find(header, STR("name")),
	                       .file = header_find(header, STR("file")),
	                       .anchors = header_find(header, STR("anchors")),
	                       .frontend = header_need(header, STR("frontend_ms")),
	                       .metadata = header_find(header, STR("metadata_ms")),
	                       .backend = header_find(header, STR("backend_ms")),
	                       .shared = header_find(header, STR("shared_ms"))};
}

SymbolKind
symbol_kind(Str word, Str path)
{
	static const char *const words[] = {"function", "impl",   "crate", "module", "const",
	                                    "static",   "struct", "enum",  "union",  "trait"};
	static const SymbolKind kinds[] = {SYMBOL_FUNCTION, SYMBOL_IMPL,  SYMBOL_CRATE, SYMBOL_MODULE,
	                                   SYMBOL_CONST,    SYMBOL_CONST, SYMBOL_TYPE,  SYMBOL_TYPE,
	                                   SYMBOL_TYPE,     SYMBOL_TRAIT};
	size_t choice = find_choice(word, words, COUNT_OF(words));
	if (choice < COUNT_OF(words))
		return kinds[choice];
	if (!defpath_parent(path).len)
		return SYMBOL_CRATE;
	return defpath_is_impl(path) ? SYMBOL_IMPL : SYMBOL_OTHER;
}

SymbolRow
symbol_row(SymbolColumns *columns, const Row *row)
{
	Str path = row->fields[columns->path];
	SymbolRow symbol = {row_text(row, columns->unit),
	                    path,
	                    row_text(row, columns->name),
	                    row_text(row, columns->file),
	                    row_text(row, columns->anchors),
	                    symbol_kind(row_text(row, columns->kind), path),
	                    {row_summand(row, columns->frontend, &columns->total),
	                     row_summand(row, columns->metadata, &columns->total),
	                     row_summand(row, columns->backend, &columns->total)},
	                    0};
	Nanos shared = row_time(row, columns->shared);
	symbol.shared = MIN(MAX(shared, 0), work_total(symbol.work));
	return symbol;
}
