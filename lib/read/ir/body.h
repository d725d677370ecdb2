/* Reads one function's definition into the scanner's module. */
#ifndef IR_BODY_H
#define IR_BODY_H

#include "base/file.h"
#include "read/ir/scan.h"

/* Memory that serves one function after another. {0} with a module is ready. */
typedef struct {
	Scanner scanner;
	VEC(Instruction) instructions;
	VEC(Block) blocks;
} BodyReader;

/* HEAD is the define line, which LINES has just returned. */
void body_read(BodyReader *reader, LineReader *lines, Str head);
void body_reader_free(BodyReader *reader);

/* Removes linkage and the like, which are no part of a shape. True if they say that it is local. */
bool cut_linkage(Str *text);

#endif
