/* LLVM's inlining remarks, as rustc prints them under -Cremark=inline, in plain text or JSON. */
#ifndef IR_REMARKS_H
#define IR_REMARKS_H

#include "base/file.h"
#include "read/ir/output.h"

typedef enum {
	VERDICT_ALWAYS,
	VERDICT_PROFITABLE,
	VERDICT_TOO_COSTLY,
	VERDICT_NEVER,
	VERDICT_COUNT
} RemarkVerdict;

extern const char *const verdict_names[VERDICT_COUNT];

static inline bool
is_inlined(RemarkVerdict verdict)
{
	return verdict == VERDICT_ALWAYS || verdict == VERDICT_PROFITABLE;
}

/* A row for each remark, in the order printed. Other output is skipped. */
void write_remarks(Paths inputs, Output *out);

#endif
