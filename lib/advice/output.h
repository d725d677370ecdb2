/* Priced advice, as a table and for people. */
#ifndef ADVICE_OUTPUT_H
#define ADVICE_OUTPUT_H

#include "advice/advice.h"
#include "table/writer.h"
#include "text/layout.h"

void put_advice(const Advisor *advisor, TableWriter *out);

/* A numbered list. A brief one has neither evidence nor commands. */
void lay_out_advice(Buf *out, const Advisor *advisor, bool is_brief, LayoutStyle style);

#endif
