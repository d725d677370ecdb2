#include "read/object/code.h"

#include <stdlib.h>

#include "base/intern.h"
#include "read/demangle/definition.h"
#include "read/demangle/demangle.h"
#include "read/rust/defpath.h"
#include "read/rust/mono_name.h"
#include "read/rust/syntax.h"

/*
 * A codegen unit's time is shared by size, which counts bytes of machine code. These say what else
 * costs as much as one. They are fitted to measured codegen units; see cratetime-figures(7).
 */
enum { SIZE_OF_A_SYMBOL = 100, DATA_BYTES_PER_SIZE = 64 };

enum { RUN_TAG_LEN = 7, SHOWN_HASH_LEN = 4 };

/* The instances of one definition. */
typedef struct {
	Str name;
	Str defpath; /* empty if it is another crate's */
} Origin;

typedef struct {
	ObjectSymbols symbols;
	StrList cgus; /* by symbol */
	CrateId own;
	Interner paths; /* with the hashes of their crates */
	VEC(Origin) origins;
	IdList origin_of; /* by symbol */
	Arena arena;
	Buf text, demangled;
} CrateCode;

/* From CRATE-HASH.CGU.rcgu.o. An incremental build puts a tag for the run after the CGU. */
static Str
cgu_of(Str file)
{
	str_cut(&file, '.');
	if (!str_eat_end(&file, STR(".rcgu.o")))
		return STR("");
	const char *dot = str_find_last(file, STR("."));
	return dot && str_end(file) - dot == 1 + RUN_TAG_LEN ? str_between(file.ptr, dot) : file;
}

static Str
demangled(CrateCode *code, Str symbol, DemangleStyle style)
{
	code->demangled.len = 0;
	return demangle(&code->demangled, symbol, style) == MANGLING_NONE ? STR("")
	                                                                  : buf_str(&code->demangled);
}

/*
 * A binary may have the name of its library, so the crate's hash is needed too. Outside incremental
 * builds a CGU is called CRATE.HASH-cgu.N. Otherwise a generic's symbol ends with the crate that
 * instantiated it, and any other global symbol is of the crate's own.
 */
static Str
find_own_crate(CrateCode *code, Str file)
{
	Str name = first_word(file);
	for (size_t i = 0; i < code->symbols.count; i++) {
		Str cgu = code->cgus.items[i];
		if (str_equal(str_cut(&cgu, '.'), name) && str_find(cgu, STR("-cgu.")))
			return str_from(format_text("%.*s[%.*s]", STR_ARG(name), STR_ARG(first_word(cgu))));
	}
	for (size_t i = 0; i < code->symbols.count; i++)
		if (str_find(demangled(code, code->symbols.items[i].name, DEMANGLE_MAKER), STR("[")))
			return str_copy(&code->arena, buf_str(&code->demangled));
	for (size_t i = 0; i < code->symbols.count; i++)
		if (code->symbols.items[i].is_global &&
		    str_equal(first_word(demangled(code, code->symbols.items[i].name, DEMANGLE_DEFPATH)),
		              name))
			return str_copy(&code->arena, buf_str(&code->demangled));
	return name;
}

static Str
own_defpath(CrateCode *code, Str hashed)
{
	CrateId crate = crate_id_read(hashed);
	if (!crate.hash.len || !str_equal(crate.name, code->own.name) ||
	    !str_starts(crate.hash, code->own.hash))
		return STR("");
	str_cut(&hashed, ']');
	code->text.len = 0;
	buf_printf(&code->text, "%.*s%.*s", STR_ARG(crate.name), STR_ARG(hashed));
	return str_copy(&code->arena, buf_str(&code->text));
}

/* An impl that serves several types was written for any type, which its symbols do not show. */
static void
widen(Origin *origin, Str name)
{
	ImplPath path;
	if (str_equal(name, origin->name) || str_starts(origin->name, STR("<_ as ")) ||
	    !mono_impl_path(origin->name, &path) || !path.trait.len)
		return;
	origin->name =
	    str_from(format_text("<_ as %.*s>::%.*s", STR_ARG(path.trait), STR_ARG(path.rest)));
}

static Id
find_origin(CrateCode *code, Str symbol)
{
	Str path = demangled(code, symbol, DEMANGLE_DEFPATH);
	Id id = intern(&code->paths, path.len ? path : symbol);
	if (id == code->origins.count) {
		Origin origin = {.defpath = own_defpath(code, path)};
		VEC_PUSH(code->origins, origin);
	}
	Origin *origin = &code->origins.items[id];
	code->text.len = 0;
	add_local_definition(&code->text, symbol, code->own);
	if (origin->name.len)
		widen(origin, buf_str(&code->text));
	else
		origin->name = str_copy(&code->arena, buf_str(&code->text));
	return id;
}

/* Constants and unwinding tables have symbols too, but are no items. */
static void
read_object(CrateCode *code, const ObjectFile *object)
{
	Str cgu = cgu_of(object->name);
	size_t first = code->symbols.count;
	if (cgu.len)
		object_read_symbols(&code->symbols, object);
	size_t end = code->symbols.count;
	code->symbols.count = first;
	for (size_t i = first; i < end; i++) {
		ObjectSymbol symbol = code->symbols.items[i];
		if (symbol.is_function || str_starts(symbol.name, STR("_R")) ||
		    str_starts(symbol.name, STR("_ZN"))) {
			VEC_PUSH(code->symbols, symbol);
			VEC_PUSH(code->cgus, cgu);
		}
	}
}

/* A name that is too long to demangle is still told from the others. */
static void
put_item(CrateCode *code, Str symbol, Str name, const Origin *origin, TableWriter *out)
{
	code->text.len = 0;
	add_function_name(&code->text, name.len ? name : origin->name, code->own);
	if (!name.len && !str_equal(origin->name, symbol))
		buf_printf(&code->text, "::<...%016llx>", (unsigned long long)hash_bytes(symbol));
	put_text(out, buf_str(&code->text));
}

/* The other crates that a hashed NAME has, each once, but for the standard ones. */
static void
put_crates(CrateCode *code, Str name, TableWriter *out)
{
	code->text.len = 0;
	for (Str word; name.len; name = str_skip(name, word.len)) {
		word = (Str){name.ptr, token_length(name)};
		CrateId id = crate_id_read(name);
		Str shown = {name.ptr, word.len + 1 + MIN(id.hash.len, SHOWN_HASH_LEN)};
		if (id.name.len && id.hash.len && !defpath_is_standard(word) &&
		    !str_find(buf_str(&code->text), shown) &&
		    !(str_equal(id.name, code->own.name) && str_starts(id.hash, code->own.hash)))
			buf_printf(&code->text, "%s%.*s]", code->text.len ? " " : "", STR_ARG(shown));
	}
	put_text(out, buf_str(&code->text));
}

static void
put_symbol(CrateCode *code, size_t index, TableWriter *out)
{
	const ObjectSymbol *symbol = &code->symbols.items[index];
	const Origin *origin = &code->origins.items[code->origin_of.items[index]];
	int64_t bytes = (int64_t)MIN(symbol->size, UINT32_MAX);
	put_field(out, symbol->is_function ? STR("fn") : STR("static"));
	Str name = demangled(code, symbol->name, DEMANGLE_HASHED);
	put_item(code, symbol->name, name, origin, out);
	put_text(out, origin->name);
	put_text(out, origin->defpath);
	put_text(out, code->cgus.items[index]);
	put_count(out, bytes);
	put_count(out, SIZE_OF_A_SYMBOL + (symbol->is_function ? bytes : bytes / DATA_BYTES_PER_SIZE));
	put_count(out, symbol->is_exported);
	put_crates(code, name, out);
	end_row(out);
}

void
put_code(ObjectFiles objects, Str unit, TableWriter *out)
{
	CrateCode code = {0};
	Str file = {0};
	for (size_t i = 0; i < objects.count; i++) {
		read_object(&code, &objects.items[i]);
		if (!file.len && code.symbols.count)
			file = objects.items[i].name;
	}
	code.own = crate_id_read(find_own_crate(&code, file));
	for (size_t i = 0; i < code.symbols.count; i++)
		VEC_PUSH(code.origin_of, find_origin(&code, code.symbols.items[i].name));
	for (size_t i = 0; i < code.symbols.count; i++) {
		if (unit.len)
			put_text(out, unit);
		put_symbol(&code, i, out);
	}
}
