/* Priced advice, as a table and for people. */
#ifndef ADVICE_OUTPUT_H
#define ADVICE_OUTPUT_H

#include "base/table/writer.h"
#include "base/text/layout.h"
#include "present/advice/advice.h"

void put_advice(const Advisor *advisor, TableWriter *out);

/* A numbered list. A brief one has neither evidence nor commands. */
void lay_out_advice(Buf *out, const Advisor *advisor, bool is_brief, LayoutStyle style);

#endif
