#include "read/object/object.h"

enum { SYMBOL_TABLE = 2, RELOCATIONS_WITH_ADDENDS = 4, RELOCATIONS = 9, LONG_INDEXES = 18 };
enum { TYPE_OBJECT = 1, TYPE_FUNCTION = 2, TYPE_SECTION = 3, TYPE_THREAD_LOCAL = 6 };
enum { IS_LOADED = 2, HIDDEN = 2, FIRST_SPECIAL_INDEX = 0xff00, INDEX_IS_LONG = 0xffff };

/* Where the fields lie in the file's header, in a section's header and in a symbol. */
typedef struct {
	size_t word; /* the size of an offset */
	size_t header_size, sections_at, section_count_at;
	size_t section_size, offset_at, length_at, link_at;
	size_t symbol_size, address_at, size_at, info_at, section_at;
} ElfLayout;

static const ElfLayout ELF32 = {4, 52, 32, 48, 40, 16, 20, 24, 16, 4, 8, 12, 14};
static const ElfLayout ELF64 = {8, 64, 40, 60, 64, 24, 32, 40, 24, 8, 16, 4, 6};

typedef struct {
	const ObjectFile *object;
	const ElfLayout *layout;
	bool is_big_endian;
	uint64_t sections; /* the offset of their headers */
	Str long_indexes;  /* by symbol, its section, in a file of over 65,000 sections */
} Elf;

static uint64_t
field(const Elf *elf, const char *record, size_t at, size_t size)
{
	return read_number(record + at, size, elf->is_big_endian);
}

static const char *
section_header(const Elf *elf, uint64_t index)
{
	size_t size = elf->layout->section_size;
	return object_slice(elf->object, elf->sections, index + 1, size).ptr + index * size;
}

static Str
section_bytes(const Elf *elf, const char *header)
{
	const ElfLayout *layout = elf->layout;
	return object_slice(elf->object, field(elf, header, layout->offset_at, layout->word),
	                    field(elf, header, layout->length_at, layout->word), 1);
}

static uint32_t
section_of(const Elf *elf, const char *symbol, size_t number)
{
	uint64_t index = field(elf, symbol, elf->layout->section_at, 2);
	if (index == INDEX_IS_LONG && number < elf->long_indexes.len / 4)
		return (uint32_t)field(elf, elf->long_indexes.ptr, 4 * number, 4);
	return index < FIRST_SPECIAL_INDEX ? (uint32_t)index : 0;
}

/* rustc gives each function and constant a section, and a constant has only that section's symbol.
 */
static ObjectSymbol
read_symbol(const Elf *elf, const char *entry, size_t number, Str names)
{
	const ElfLayout *layout = elf->layout;
	uint64_t info = field(elf, entry, layout->info_at, 1);
	uint64_t type = info & 15;
	ObjectSymbol symbol = {
	    object_string(names, field(elf, entry, 0, 4)),
	    section_of(elf, entry, number),
	    field(elf, entry, layout->address_at, layout->word),
	    field(elf, entry, layout->size_at, layout->word),
	    .is_label = (type < TYPE_OBJECT || type > TYPE_SECTION) && type != TYPE_THREAD_LOCAL,
	    .is_function = type == TYPE_FUNCTION,
	    .is_global = info >> 4 != 0,
	    .is_exported = info >> 4 != 0 && (field(elf, entry, layout->info_at + 1, 1) & 3) != HIDDEN,
	};
	if (type == TYPE_SECTION)
		symbol.size =
		    field(elf, section_header(elf, symbol.section), layout->length_at, layout->word);
	return symbol;
}

static void
read_symbols(ObjectTables *tables, const Elf *elf, const char *header)
{
	const ElfLayout *layout = elf->layout;
	Str names = section_bytes(elf, section_header(elf, field(elf, header, layout->link_at, 4)));
	Str entries = section_bytes(elf, header);
	for (size_t i = 0; i < entries.len / layout->symbol_size; i++)
		VEC_PUSH(tables->symbols,
		         read_symbol(elf, entries.ptr + i * layout->symbol_size, i, names));
}

/* An entry is an offset, a symbol with a type, and perhaps an addend: a word each. */
static void
read_relocations(ObjectTables *tables, const Elf *elf, const char *header, size_t words)
{
	size_t word = elf->layout->word;
	uint32_t section = (uint32_t)field(elf, header, elf->layout->link_at + 4, 4);
	if (!(field(elf, section_header(elf, section), 8, word) & IS_LOADED))
		return;
	for (Str rest = section_bytes(elf, header); rest.len >= words * word;
	     rest = str_skip(rest, words * word))
		VEC_PUSH(tables->relocations,
		         (Relocation){section, field(elf, rest.ptr, 0, word),
		                      field(elf, rest.ptr, word, word) >> (word == 8 ? 32 : 8)});
}

void
elf_read(ObjectTables *tables, const ObjectFile *object)
{
	const char *identity = object_slice(object, 0, 1, ELF32.header_size).ptr;
	Elf elf = {object, identity[4] == 2 ? &ELF64 : &ELF32, .is_big_endian = identity[5] == 2};
	const ElfLayout *layout = elf.layout;
	const char *header = object_slice(object, 0, 1, layout->header_size).ptr;
	elf.sections = field(&elf, header, layout->sections_at, layout->word);
	uint64_t count = field(&elf, header, layout->section_count_at, 2);
	/* A count that is too large for that field stands in the first section's header. */
	if (!count && elf.sections)
		count = field(&elf, section_header(&elf, 0), layout->length_at, layout->word);
	const char *symbols = NULL;
	for (uint64_t i = 0; i < count; i++) {
		const char *section = section_header(&elf, i);
		uint64_t type = field(&elf, section, 4, 4);
		if (type == SYMBOL_TABLE)
			symbols = section;
		else if (type == LONG_INDEXES)
			elf.long_indexes = section_bytes(&elf, section);
		else if (type == RELOCATIONS || type == RELOCATIONS_WITH_ADDENDS)
			read_relocations(tables, &elf, section, type == RELOCATIONS ? 2 : 3);
	}
	if (symbols)
		read_symbols(tables, &elf, symbols);
}
