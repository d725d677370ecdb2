#include "read/object/code.h"

#include <stdlib.h>

#include "base/intern.h"
#include "read/demangle/definition.h"
#include "read/demangle/demangle.h"
#include "read/object/pieces.h"
#include "read/rust/defpath.h"
#include "read/rust/mono_name.h"
#include "read/rust/syntax.h"

/*
 * A codegen unit's time is shared by size, which counts bytes of machine code. These say what else
 * costs as much as one. They are fitted to measured codegen units; see cratetime-figures(7).
 */
enum { SIZE_OF_A_SYMBOL = 100, DATA_BYTES_PER_SIZE = 64 };

enum { RUN_TAG_LEN = 7, SHOWN_HASH_LEN = 4, ID_DIGITS = 12 };

/* The definition of a symbol whose types nest too deep to demangle. */
#define UNREADABLE "(nested too deep to read)"

/* The instances of one definition. */
typedef struct {
	Str name;
	Str defpath; /* empty if it is another crate's */
} Origin;

/* What is written of a piece that is an item. */
typedef struct {
	Id piece, origin;
	Str name, crates;
} CodeItem;

typedef struct {
	Pieces pieces;
	VEC(CodeItem) items;
	uint64_t *hashes; /* by piece: of its item's name */
	CrateId own;
	Interner paths; /* with the hashes of their crates */
	VEC(Origin) origins;
	IdList used;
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
	const Piece *end = code->pieces.list.items + code->pieces.list.count;
	for (const Piece *piece = code->pieces.list.items; piece < end; piece++) {
		Str cgu = piece->cgu;
		if (str_equal(str_cut(&cgu, '.'), name) && str_find(cgu, STR("-cgu.")))
			return str_from(format_text("%.*s[%.*s]", STR_ARG(name), STR_ARG(first_word(cgu))));
	}
	for (const Piece *piece = code->pieces.list.items; piece < end; piece++)
		if (str_find(demangled(code, piece->symbol.name, DEMANGLE_MAKER), STR("[")))
			return str_copy(&code->arena, buf_str(&code->demangled));
	for (const Piece *piece = code->pieces.list.items; piece < end; piece++)
		if (piece->symbol.is_global &&
		    str_equal(first_word(demangled(code, piece->symbol.name, DEMANGLE_DEFPATH)), name))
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
	if (str_starts(symbol, STR("_R")) && str_equal(buf_str(&code->text), symbol))
		origin->name = STR(UNREADABLE);
	else if (origin->name.len)
		widen(origin, buf_str(&code->text));
	else
		origin->name = str_copy(&code->arena, buf_str(&code->text));
	return id;
}

/* A name that is too long to demangle is still told from the others. */
static Str
item_name(CrateCode *code, Str symbol, Str name, const Origin *origin)
{
	code->text.len = 0;
	add_function_name(&code->text, name.len ? name : origin->name, code->own);
	if (!name.len && !str_equal(origin->name, symbol))
		buf_printf(&code->text, "::<...%016llx>", (unsigned long long)hash_bytes(symbol));
	return str_copy(&code->arena, buf_str(&code->text));
}

/* The other crates that a hashed NAME has, each once, but for the standard ones. */
static Str
crates_in(CrateCode *code, Str name)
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
	return str_copy(&code->arena, buf_str(&code->text));
}

static void
add_item(CrateCode *code, Id piece)
{
	Str symbol = code->pieces.list.items[piece].symbol.name;
	CodeItem item = {piece, .origin = find_origin(code, symbol)};
	Str hashed = demangled(code, symbol, DEMANGLE_HASHED);
	item.name = item_name(code, symbol, hashed, &code->origins.items[item.origin]);
	item.crates = crates_in(code, hashed);
	code->hashes[piece] = hash_bytes(item.name);
	VEC_PUSH(code->items, item);
}

/* An id comes from the name alone, so that two builds of a crate give one graph. */
static void
put_ids(const CrateCode *code, const Id *pieces, size_t count, TableWriter *out)
{
	for (size_t i = 0; i < count; i++) {
		buf_add(&out->pending, i ? STR(" i") : STR("i"));
		for (int digit = 0; digit < ID_DIGITS; digit++)
			buf_add_char(&out->pending,
			             "0123456789abcdef"[code->hashes[pieces[i]] >> 4 * digit & 15]);
	}
	put_field(out, STR(""));
}

static void
put_item(CrateCode *code, const CodeItem *item, TableWriter *out)
{
	const Piece *piece = &code->pieces.list.items[item->piece];
	const Origin *origin = &code->origins.items[item->origin];
	bool is_function = piece->symbol.is_function;
	int64_t bytes = (int64_t)MIN(piece->symbol.size, UINT32_MAX);
	int64_t data = (int64_t)pieces_used_by(&code->pieces, item->piece, &code->used);
	put_field(out, is_function ? STR("fn") : STR("static"));
	put_text(out, item->name);
	put_text(out, origin->name);
	put_text(out, origin->defpath);
	put_text(out, piece->cgu);
	put_count(out, bytes);
	put_count(out, SIZE_OF_A_SYMBOL + (is_function ? bytes : bytes / DATA_BYTES_PER_SIZE) +
	                   data / DATA_BYTES_PER_SIZE);
	put_count(out, piece->symbol.is_exported);
	put_text(out, item->crates);
	put_count(out, data);
	put_ids(code, &item->piece, 1, out);
	put_ids(code, code->used.items, code->used.count, out);
	end_row(out);
}

void
put_code(ObjectFiles objects, Str unit, TableWriter *out)
{
	CrateCode code = {0};
	Str file = {0};
	for (const ObjectFile *object = objects.items; object < objects.items + objects.count;
	     object++) {
		if (cgu_of(object->name).len)
			pieces_add(&code.pieces, object, cgu_of(object->name));
		if (!file.len && code.pieces.list.count)
			file = object->name;
	}
	pieces_link(&code.pieces);
	code.own = crate_id_read(find_own_crate(&code, file));
	code.hashes = xcalloc(code.pieces.list.count, sizeof *code.hashes);
	for (Id id = 0; id < code.pieces.list.count; id++)
		if (code.pieces.list.items[id].is_item)
			add_item(&code, id);
	for (size_t i = 0; i < code.items.count; i++) {
		if (unit.len)
			put_text(out, unit);
		put_item(&code, &code.items.items[i], out);
	}
}
