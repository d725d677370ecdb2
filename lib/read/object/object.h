/* The symbol tables of the object files that rustc writes: ELF, and 64-bit Mach-O. */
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

/* A function or a static that an object defines. The name points into the file. */
typedef struct {
	Str name;
	uint64_t size; /* in bytes */
	bool is_function, is_global;
	bool is_exported; /* global, and not hidden from other crates */
} ObjectSymbol;

typedef VEC(ObjectSymbol) ObjectSymbols;

/* Adds the file at PATH, or its members if it is an archive such as an rlib. It stays mapped. */
void objects_add(ObjectFiles *objects, const char *path);

/* Adds what OBJECT defines; nothing if it is of another format, such as LLVM's bitcode. */
void object_read_symbols(ObjectSymbols *symbols, const ObjectFile *object);

/* The rest is for the readers of each format. */

void elf_read_symbols(ObjectSymbols *symbols, const ObjectFile *object);
void macho_read_symbols(ObjectSymbols *symbols, const ObjectFile *object);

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
