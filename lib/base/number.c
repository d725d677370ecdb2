#include "base/number.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_COUNT_DIGITS = 18, MAX_WHOLE_DIGITS = 12, DECIMALS = 6, MAX_NUMBER_LEN = 63 };

static const double MAX_MILLIONTHS = 1e18;

/* Moves up to LIMIT leading digits of *TEXT into *NUMBER, and says how many. */
static size_t
eat_digits(Str *text, size_t limit, int64_t *number)
{
	size_t count = 0;
	for (; count < MIN(limit, text->len) && is_digit(text->ptr[count]); count++)
		*number = *number * 10 + (text->ptr[count] - '0');
	*text = str_skip(*text, count);
	return count;
}

bool
parse_count(Str text, int64_t *count)
{
	*count = 0;
	return eat_digits(&text, MAX_COUNT_DIGITS, count) && !text.len;
}

/* "1,234" is a thousand in some countries and one in others. */
static bool
has_ambiguous_comma(Str text)
{
	Str whole = str_cut(&text, ',');
	return text.len == 3 && whole.len >= 1 && whole.len <= 3 && whole.ptr[0] != '0';
}

/* The rare forms: an exponent, or more decimals than are kept. */
static const char *
parse_rounded(Str text, int64_t *millionths)
{
	char copy[MAX_NUMBER_LEN + 1] = {0};
	if (!text.len || text.len > MAX_NUMBER_LEN)
		return "is not a number";
	for (size_t i = 0; i < text.len; i++)
		copy[i] = (char)(text.ptr[i] == ',' ? '.' : text.ptr[i]);
	char *end;
	double scaled = strtod(copy, &end) * MILLION;
	if (end != copy + text.len || strspn(copy, "0123456789.eE+-") != text.len || strspn(copy, "+-"))
		return "is not a number; write digits, with a point before any decimals";
	if (scaled >= MAX_MILLIONTHS)
		return "is too large; the limit is 12 digits before the point";
	*millionths = llround(scaled);
	return NULL;
}

static const char *
parse_magnitude(Str text, int64_t *millionths)
{
	Str rest = text;
	*millionths = 0;
	size_t digits = eat_digits(&rest, MAX_WHOLE_DIGITS, millionths);
	if (str_starts(rest, STR(",")) && has_ambiguous_comma(text))
		return "may have a decimal comma or a thousands separator; write a point, or no comma";
	size_t decimals = 0;
	if (str_eat(&rest, STR(".")) || str_eat(&rest, STR(",")))
		decimals = eat_digits(&rest, DECIMALS, millionths);
	if (rest.len || digits + decimals == 0)
		return parse_rounded(text, millionths);
	for (; decimals < DECIMALS; decimals++)
		*millionths *= 10;
	return NULL;
}

const char *
parse_millionths(Str text, int64_t *millionths)
{
	bool negative = !str_eat(&text, STR("+")) && str_eat(&text, STR("-"));
	const char *fault = parse_magnitude(text, millionths);
	if (negative)
		*millionths = -*millionths;
	return fault;
}

/* Writes NUMBER's sign, and returns what is left to write. */
static uint64_t
add_sign(Buf *buf, int64_t number)
{
	if (number >= 0)
		return (uint64_t)number;
	buf_add_char(buf, '-');
	return -(uint64_t)number;
}

/* The digits of each number below 100. */
#define TEN_PAIRS(tens) \
#tens "0" #tens "1" #tens "2" #tens "3" #tens "4" #tens "5" #tens "6" #tens "7" #tens \
	      "8" #tens "9"
static const char PAIRS[] = TEN_PAIRS(0) TEN_PAIRS(1) TEN_PAIRS(2) TEN_PAIRS(3) TEN_PAIRS(4)
    TEN_PAIRS(5) TEN_PAIRS(6) TEN_PAIRS(7) TEN_PAIRS(8) TEN_PAIRS(9);

static inline void
add_unsigned(Buf *buf, uint64_t number)
{
	size_t width = 1;
	for (uint64_t power = 10; number >= power; power *= 10) /* no int64_t reaches 10^19 */
		width++;
	char *digits = buf_reserve(buf, width);
	buf->len += width;
	for (; width >= 2; width -= 2, number /= 100)
		memcpy(digits + width - 2, PAIRS + number % 100 * 2, 2);
	if (width)
		digits[0] = (char)('0' + number);
}

void
buf_add_int(Buf *buf, int64_t number)
{
	add_unsigned(buf, add_sign(buf, number));
}

void
buf_add_millionths(Buf *buf, int64_t millionths)
{
	uint64_t magnitude = add_sign(buf, millionths);
	add_unsigned(buf, magnitude / MILLION);
	size_t decimals = magnitude % MILLION;
	char *point = buf_reserve(buf, 1 + DECIMALS);
	buf->len += 1 + DECIMALS;
	*point = '.';
	memcpy(point + 1, PAIRS + decimals / 10000 * 2, 2);
	memcpy(point + 3, PAIRS + decimals / 100 % 100 * 2, 2);
	memcpy(point + 5, PAIRS + decimals % 100 * 2, 2);
}

void
buf_add_times(Buf *buf, const Nanos *times, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		buf_add(buf, i ? STR(" ") : STR(""));
		buf_add_millionths(buf, times[i]);
	}
}

int
compare_times(const void *a, const void *b)
{
	return COMPARE(*(const Nanos *)a, *(const Nanos *)b);
}

/* Rounds the running total, not each share, so that the errors do not add up. */
void
apportion(Nanos total, const int64_t *weights, size_t count, Nanos *shares)
{
	double all = 0;
	for (size_t i = 0; i < count; i++)
		all += (double)weights[i];
	double so_far = 0;
	Nanos given = 0;
	for (size_t i = 0; i < count; i++) {
		so_far += (double)weights[i];
		double fraction = all > 0 ? so_far / all : (double)(i + 1) / (double)count;
		Nanos due = fraction < 1 ? llround((double)total * fraction) : total;
		shares[i] = due - given;
		given = due;
	}
}
