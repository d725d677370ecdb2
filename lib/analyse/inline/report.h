/* The tables of inline-cost(1). */
#ifndef INLINE_REPORT_H
#define INLINE_REPORT_H

#include "analyse/inline/observed.h"
#include "analyse/inline/rules.h"

typedef enum { REPORT_SITES, REPORT_CALLEES, REPORT_AGREEMENT } ReportKind;

typedef struct {
	ReportKind kind;
	WeightTables weights;
	OptLevel level;
	int64_t other_threshold;   /* to compare the level's with; or UNKNOWN */
	Observations observations; /* {0} for none */
	Nanos backend_time;        /* of all the inputs together; or UNKNOWN */
} InlineRequest;

void write_inlining(Paths inputs, InlineRequest *request, Output *out);

#endif
