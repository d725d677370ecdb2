#include "read/object/object.h"

enum { SYMBOL_TABLE = 2, TYPE_OBJECT = 1, TYPE_FUNCTION = 2, TYPE_THREAD_LOCAL = 6, HIDDEN = 2 };

/* Where the fields lie in the file's header, in a section's header and in a symbol. */
typedef struct {
	size_t word; /* the size of an offset */
	size_t header_size, sections_at, section_count_at;
	size_t section_size, offset_at, length_at, link_at;
	size_t symbol_size, size_at, info_at, section_at;
} ElfLayout;

static const ElfLayout ELF32 = {4, 52, 32, 48, 40, 16, 20, 24, 16, 8, 12, 14};
static const ElfLayout ELF64 = {8, 64, 40, 60, 64, 24, 32, 40, 24, 16, 4, 6};

typedef struct {
	const ObjectFile *object;
	const ElfLayout *layout;
	bool is_big_endian;
	uint64_t sections; /* the offset of their headers */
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

static void
read_table(ObjectSymbols *symbols, const Elf *elf, const char *header)
{
	const ElfLayout *layout = elf->layout;
	Str names = section_bytes(elf, section_header(elf, field(elf, header, layout->link_at, 4)));
	for (Str rest = section_bytes(elf, header); rest.len >= layout->symbol_size;
	     rest = str_skip(rest, layout->symbol_size)) {
		uint64_t info = field(elf, rest.ptr, layout->info_at, 1);
		uint64_t type = info & 15;
		uint64_t visibility = field(elf, rest.ptr, layout->info_at + 1, 1) & 3;
		if (!field(elf, rest.ptr, layout->section_at, 2) ||
		    (type != TYPE_FUNCTION && type != TYPE_OBJECT && type != TYPE_THREAD_LOCAL))
			continue;
		VEC_PUSH(*symbols, (ObjectSymbol){object_string(names, field(elf, rest.ptr, 0, 4)),
		                                  field(elf, rest.ptr, layout->size_at, layout->word),
		                                  type == TYPE_FUNCTION, info >> 4 != 0,
		                                  info >> 4 != 0 && visibility != HIDDEN});
	}
}

void
elf_read_symbols(ObjectSymbols *symbols, const ObjectFile *object)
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
	for (uint64_t i = 0; i < count; i++)
		if (field(&elf, section_header(&elf, i), 4, 4) == SYMBOL_TABLE)
			read_table(symbols, &elf, section_header(&elf, i));
}
