#include "read/source/macro_stats.h"

#include "read/rust/syntax.h"

enum { MOST_DIGITS = 11 };

/* Such as 1_234_567. A wide number touches the next, so it ends where its groups of three do. */
static int64_t
cut_number(Str *text)
{
	int64_t number = 0;
	*text = str_trim(*text);
	for (int digits = 0, room = 3; text->len && digits < MOST_DIGITS; *text = str_skip(*text, 1)) {
		if (text->ptr[0] == '_') {
			room = 3;
		} else if (is_digit(text->ptr[0]) && room--) {
			number = number * 10 + (text->ptr[0] - '0');
			digits++;
		} else {
			break;
		}
	}
	return number;
}

/* The columns are the name, uses, lines, mean lines with one decimal, bytes and mean bytes. */
bool
macro_stats_next(Str *messages, MacroStats *stats)
{
	while (messages->len) {
		Str line = str_cut(messages, '\n');
		if (!str_eat(&line, STR("macro-stats ")))
			continue;
		const char *end = str_find_last(line, str_starts(line, STR("#[")) ? STR("]") : STR("!"));
		if (!end)
			continue;
		stats->name = str_between(line.ptr, end + 1);
		line = str_trim(str_skip(line, stats->name.len));
		if (!line.len) /* a long name has a line to itself */
			line = str_after(str_cut(messages, '\n'), STR(" "));
		const char *path_end = *end == '!' ? str_find_last(stats->name, PATH_SEPARATOR) : NULL;
		stats->name = path_end ? str_between(path_end + 2, end + 1) : stats->name;
		stats->uses = cut_number(&line);
		line = str_after(line, STR("."));
		line = str_skip(line, MIN(line.len, 1));
		stats->bytes = cut_number(&line);
		return true;
	}
	return false;
}
