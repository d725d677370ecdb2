/*
 * A table of symbols as compact JSON: {"texts": [...], "groups": [[...], ...]}. A group is the
 * numbers of three texts (unit, module, file), then four values for each of its symbols: the number
 * of its name's head, its name's tail or that text's number, and its frontend and backend time in
 * microseconds.
 */
#ifndef EXPORT_PACKED_H
#define EXPORT_PACKED_H

#include "base/table/reader.h"

/*
 * Symbols go in from the dearest down, until BUDGET bytes are used. The rest are summed by module,
 * or by unit, into an entry whose head is -1 and whose tail is their count.
 */
void add_packed_symbols(Buf *out, const Table *symbols, size_t budget);

#endif
