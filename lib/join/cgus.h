/* Dividing the time of codegen units (CGUs) among the mono items in them. */
#ifndef JOIN_CGUS_H
#define JOIN_CGUS_H

#include "base/table/reader.h"

/*
 * Writes COSTS to stdout, with each row that has a CGU and no owner divided among that CGU's rows
 * in MONO, by the column WEIGHT or equally. A row whose subject is a function goes to that
 * function.
 */
void join_cgus(const Table *costs, const Table *mono, Column weight);

#endif
