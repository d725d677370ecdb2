/* One line into fields, as a tool writes them or as a spreadsheet or a person does. */
#ifndef TABLE_SPLIT_H
#define TABLE_SPLIT_H

#include "base/buf.h"

typedef struct {
	StrList fields; /* point into the line, or into the buffer below */
	Buf unquoted;
} Fields;

/*
 * Blanks around a field are dropped. No value starts with a double quote, so a field that does was
 * quoted by a spreadsheet and is unquoted here. False if such a quote is not closed.
 */
bool split_line(Fields *split, Str line, char separator);

#endif
