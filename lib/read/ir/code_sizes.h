/* The table "function bytes": the machine code of each symbol, as nm -S reports it. */
#ifndef IR_CODE_SIZES_H
#define IR_CODE_SIZES_H

#include "base/intern.h"

typedef struct {
	Interner symbols;
	VEC(int64_t) bytes;
} CodeSizes;

/* A symbol that is listed twice keeps its larger size. */
CodeSizes code_sizes_load(const char *path);

#endif
