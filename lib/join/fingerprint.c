#include "join/fingerprint.h"

#include "base/intern.h"
#include "read/rust/syntax.h"

static bool
is_grammar(Str word)
{
	return str_is_listed(word, "as impl for closure async block fn body of shim vtable reify r 0");
}

/* A lower-case name before another name, or before an impl, is a module. */
static bool
is_module(Str word, Str after)
{
	return !(word.ptr[0] >= 'A' && word.ptr[0] <= 'Z') && str_eat(&after, PATH_SEPARATOR) &&
	       after.len && (is_word(after.ptr[0]) || str_starts(after, STR("<impl ")));
}

/*
 * A function's type is "fn(u8) -> State {State::Held}" in a mono item, and its path alone in LLVM.
 */
static size_t
signature_length(Str text)
{
	Str type = first_type(text);
	if (!str_ends(type, STR("}")))
		return 0;
	Str rest = type;
	while (tree_length(rest) < rest.len)
		rest = str_skip(rest, tree_length(rest));
	return type.len - rest.len;
}

uint64_t
name_fingerprint(Str name)
{
	uint64_t sum = 0;
	while (name.len) {
		size_t signature = str_starts(name, STR("fn(")) ? signature_length(name) : 0;
		Str token = {name.ptr, signature ? signature : token_length(name)};
		name = str_skip(name, token.len);
		if (signature || !is_word(token.ptr[0]) || is_grammar(token) || is_module(token, name))
			continue;
		if (is_digit(token.ptr[0])) /* 3usize is 3 */
			for (size_t i = 0; i < token.len; i++)
				token.len = is_digit(token.ptr[i]) ? token.len : i;
		sum += hash_bytes(token);
	}
	return sum;
}
