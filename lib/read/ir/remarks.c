#include "read/ir/remarks.h"

const char *const verdict_names[VERDICT_COUNT] = {"always", "profitable", "too_costly", "never"};

typedef struct {
	Str position, caller, callee;
	bool succeeded;
	Str details; /* such as " with (cost=5, threshold=250)" */
} Remark;

static Str
cut_symbol(Str *rest)
{
	if (str_eat(rest, STR("'")))
		return str_cut(rest, '\'');
	const char *space = str_find(*rest, STR(" "));
	Str symbol = str_between(rest->ptr, space ? space : str_end(*rest));
	*rest = str_skip(*rest, symbol.len);
	return symbol;
}

/* In JSON the remark is the line's first message, and holds no quotes. */
static Str
message_of(Str line)
{
	if (str_starts(line, STR("{"))) {
		Str message = str_after(line, STR("\"message\":\""));
		return str_cut(&message, '"');
	}
	Str note = str_after(line, STR(": ")); /* "note" may be wrapped in colours */
	return note.len ? note : line;
}

/* False if MESSAGE is no verdict, as when LLVM explains a cost or the pass is another. */
static bool
parse_remark(Str message, Remark *remark, Place place)
{
	const char *mark = str_find(message, STR(" inline ("));
	Str rest = mark ? str_between(mark, str_end(message)) : STR("");
	remark->succeeded = str_eat(&rest, STR(" inline (success): "));
	if (!remark->succeeded && !str_eat(&rest, STR(" inline (missed): ")))
		return false;
	remark->position = str_between(message.ptr, mark);
	remark->callee = cut_symbol(&rest);
	rest = str_after(rest, STR(" inlined into "));
	remark->caller = rest.len ? cut_symbol(&rest) : rest;
	remark->details = rest;
	if (remark->succeeded && (!remark->callee.len || !remark->caller.len))
		die_at(place, "the remark does not say what was inlined into what");
	return remark->callee.len && remark->caller.len;
}

/* Empty unless a number follows KEY. */
static Str
number_after(Str details, Str key)
{
	Str rest = str_after(details, key);
	size_t sign = str_starts(rest, STR("-"));
	size_t len = sign;
	while (len < rest.len && is_digit(rest.ptr[len]))
		len++;
	return len > sign ? (Str){rest.ptr, len} : STR("");
}

static void
put_remark(const Remark *remark, Output *out)
{
	Str cost = number_after(remark->details, STR("(cost="));
	RemarkVerdict verdict = remark->succeeded ? (cost.len ? VERDICT_PROFITABLE : VERDICT_ALWAYS)
	                                          : (cost.len ? VERDICT_TOO_COSTLY : VERDICT_NEVER);
	TableWriter *row = output_row(out);
	put_text(row, remark->caller);
	put_text(row, remark->callee);
	put_field(row, str_from(verdict_names[verdict]));
	put_field(row, cost);
	put_field(row, number_after(remark->details, STR("threshold=")));
	put_text(row, str_starts(remark->position, STR("<unknown")) ? STR("") : remark->position);
	end_row(row);
}

void
write_remarks(Paths inputs, Output *out)
{
	output_header(out, "caller,callee,verdict,cost,threshold,position");
	for (size_t i = 0; i < inputs.count; i++) {
		LineReader lines = lines_open(inputs.items[i]);
		bool found = false;
		for (Str line; lines_next(&lines, &line);) {
			Remark remark;
			if (parse_remark(message_of(line), &remark, lines.place)) {
				put_remark(&remark, out);
				found = true;
			}
		}
		if (!found)
			warn("%s: no inlining remarks; 'rustc -O -Cremark=inline' writes them to stderr",
			     lines.place.file);
		lines_close(&lines);
	}
}
