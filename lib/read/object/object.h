/* The symbols and relocations of the object files that rustc writes: ELF, and 64-bit Mach-O. */
#ifndef OBJECT_OBJECT_H
#define OBJECT_OBJECT_H

#include <stdint.h>

#include "base/diag.h"
#include "base/str.h"

/* Its contents, and how messages call it. */
typedef struct {
	Str bytes;
	Str name;
	Place place; /* of the archive, if it is in one */
} ObjectFile;

typedef VEC(ObjectFile) ObjectFiles;

/* An entry of the symbol table. The name points into the file. */
typedef struct {
	Str name;
	uint32_t section; /* 0 if another file defines it */
	uint64_t address, size;
	bool is_label; /* it marks a place within some function or data, and does not start one */
	bool is_function, is_global;
	bool is_exported; /* global, and not hidden from other crates */
} ObjectSymbol;

/* The code or data at some address refers to a symbol. */
typedef struct {
	uint32_t section;
	uint64_t address;
	uint64_t symbol; /* an index, which a damaged file may have too large */
} Relocation;

typedef struct {
	VEC(ObjectSymbol) symbols; /* as the file numbers them */
	VEC(Relocation) relocations;
} ObjectTables;

/* Adds the file at PATH, or its members if it is an archive such as an rlib. It stays mapped. */
void objects_add(ObjectFiles *objects, const char *path);

/* Empty for another format, such as LLVM's bitcode. Debug information is left out. */
ObjectTables object_read(const ObjectFile *object);

/* The rest is for the readers of each format. */

void elf_read(ObjectTables *tables, const ObjectFile *object);
void macho_read(ObjectTables *tables, const ObjectFile *object);

/* COUNT records of SIZE bytes from OFFSET. If the file does not hold them, that is fatal. */
Str object_slice(const ObjectFile *object, uint64_t offset, uint64_t count, uint64_t size);
/* The C string at OFFSET in the table STRINGS; empty if that is past its end. */
Str object_string(Str strings, uint64_t offset);

static inline uint64_t
read_number(const char *bytes, size_t size, bool is_big_endian)
{
	uint64_t number = 0;
	for (size_t i = 0; i < size; i++)
		number = number << 8 | (unsigned char)bytes[is_big_endian ? i : size - 1 - i];
	return number;
}

#endif
