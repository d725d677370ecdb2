#include "read/source/tokens.h"

#include "read/rust/syntax.h"

static void
skip_block_comment(Str *rest)
{
	for (size_t depth = 1; depth && rest->len;) {
		if (str_eat(rest, STR("/*")))
			depth++;
		else if (str_eat(rest, STR("*/")))
			depth--;
		else
			*rest = str_skip(*rest, 1);
	}
}

static void
skip_blanks(Str *rest)
{
	for (;;) {
		while (rest->len && (unsigned char)rest->ptr[0] <= ' ')
			*rest = str_skip(*rest, 1);
		if (str_eat(rest, STR("//")))
			str_cut(rest, '\n');
		else if (str_eat(rest, STR("/*")))
			skip_block_comment(rest);
		else
			return;
	}
}

/* If *REST is at the hashes or quote of a raw string, steps over that string. */
static void
skip_raw_string(Str *rest)
{
	size_t hashes = 0;
	while (hashes < rest->len && rest->ptr[hashes] == '#')
		hashes++;
	Str marks = {rest->ptr, hashes};
	Str body = str_skip(*rest, hashes);
	if (!str_eat(&body, STR("\"")))
		return;
	do
		str_cut(&body, '"');
	while (body.len && !str_eat(&body, marks));
	*rest = body;
}

Str
next_token(Str *rest)
{
	skip_blanks(rest);
	if (rest->len > 2 && is_word(rest->ptr[2]))
		str_eat(rest, STR("r#"));
	Str token = {rest->ptr, token_length(*rest)};
	*rest = str_skip(*rest, token.len);
	if (str_is_listed(token, "r br cr"))
		skip_raw_string(rest);
	return token;
}

bool
eat_token(Str *rest, Str expected)
{
	Str after = *rest;
	if (!str_equal(next_token(&after), expected))
		return false;
	*rest = after;
	return true;
}
