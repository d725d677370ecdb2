#ifndef REPORT_ADVICE_H
#define REPORT_ADVICE_H

/* Priced remedies, for people. */

#include "base/text/layout.h"
#include "load/recording.h"

/* A numbered list of the rows of remedy-price(1). A brief one has neither evidence nor commands. */
void lay_out_advice(Buf *out, const Recording *recording, const Table *priced, bool is_brief,
                    LayoutStyle style);

#endif
