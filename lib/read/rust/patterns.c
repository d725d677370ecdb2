#include "read/rust/patterns.h"

#include "read/rust/syntax.h"
#include "read/rust/type_text.h"

enum { NO_MATCH = -1, MAX_PARAMETER_LEN = 4 };

struct Pattern {
	ImplHeader header;
	Id value;
	Id older; /* in the same bucket */
};

Str
generic_arguments(Str path)
{
	Str segment = {0};
	while (path.len)
		segment = cut_part(&path, PATH_SEPARATOR);
	const char *bracket = str_find(segment, STR("<"));
	return bracket ? inside_brackets(str_between(bracket, str_end(segment))) : STR("");
}

static bool
is_parameter(const Patterns *patterns, Str type)
{
	Str word = first_word(type);
	if (!word.len || str_starts(str_skip(type, word.len), PATH_SEPARATOR))
		return false;
	return str_equal(word, STR("_")) ||
	       (patterns->names_are_parameters && word.ptr[0] >= 'A' && word.ptr[0] <= 'Z');
}

/* What the two spellings differ in without a difference in meaning. */
static void
skip_noise(Str *text)
{
	for (;;) {
		size_t len = token_length(*text);
		if (str_starts(*text, STR("::<")))
			*text = str_skip(*text, 2);
		else if (len && text->ptr[0] == '\'' && text->ptr[len - 1] != '\'')
			*text = str_skip(*text, len);
		else if (!str_eat(text, STR(" ")))
			return;
	}
}

static bool
at_end_of_list(Str text)
{
	return !text.len || text.ptr[0] == '>';
}

/* Arguments that have their default values may be left out on either side. */
static bool
skip_defaults(Str *longer, Str shorter)
{
	if (str_starts(*longer, STR("<")) && !str_starts(shorter, STR("<"))) {
		*longer = str_skip(*longer, tree_length(*longer));
		return true;
	}
	if (!at_end_of_list(shorter) || !str_eat(longer, STR(",")))
		return false;
	*longer = str_skip(*longer, first_type(*longer).len);
	return true;
}

/* Trait objects agree if their first traits do. rustc may put one in parentheses. */
static bool
skip_trait_objects(Str *pattern, Str *type)
{
	Str inner[] = {first_type(*pattern), first_type(*type)};
	Str traits[2];
	size_t lengths[] = {inner[0].len, inner[1].len};
	for (size_t i = 0; i < 2; i++) {
		str_eat(&inner[i], STR("("));
		if (!str_eat(&inner[i], STR("dyn ")))
			return false;
		traits[i] = type_next_path(&inner[i]);
	}
	if (!str_equal(traits[0], traits[1]))
		return false;
	*pattern = str_skip(*pattern, lengths[0]);
	*type = str_skip(*type, lengths[1]);
	return true;
}

/* How many tokens matched to the letter, or NO_MATCH. */
static long
match_score(const Patterns *patterns, Str pattern, Str type)
{
	for (long score = 0;;) {
		skip_noise(&pattern);
		skip_noise(&type);
		if (!pattern.len && !type.len)
			return score;
		Str token = {pattern.ptr, token_length(pattern)};
		if ((str_starts(token, STR("(")) || str_equal(token, STR("dyn"))) &&
		    skip_trait_objects(&pattern, &type)) {
			score++;
		} else if (token.len && str_equal(token, (Str){type.ptr, token_length(type)})) {
			pattern = str_skip(pattern, token.len);
			type = str_skip(type, token.len);
			score++;
		} else if (is_parameter(patterns, pattern)) {
			pattern = str_skip(pattern, first_type(pattern).len);
			type = str_skip(type, first_type(type).len);
		} else if (!skip_defaults(&pattern, type) && !skip_defaults(&type, pattern)) {
			return NO_MATCH;
		}
	}
}

static long
header_score(const Patterns *patterns, ImplHeader pattern, ImplHeader header)
{
	long score = match_score(patterns, pattern.self_type, header.self_type);
	if (score == NO_MATCH)
		return NO_MATCH;
	if (patterns->names_are_parameters && str_equal(pattern.self_type, STR("_")))
		return 0;
	score++;
	/* An argument left out is Self, as in PartialEq: weaker than a match, and than none on both. */
	if (!pattern.trait_args.len || !header.trait_args.len)
		return 2 * score + (pattern.trait_args.len == header.trait_args.len);
	long of_args = match_score(patterns, pattern.trait_args, header.trait_args);
	return of_args == NO_MATCH ? NO_MATCH : 2 * (score + of_args) + 1;
}

/* The path that TYPE starts with, which any match shares; empty for &T, [T] and the like. */
static Str
head_of(Str type)
{
	return type.len && is_word(type.ptr[0]) ? type_next_path(&type) : STR("");
}

static void
add_to_bucket(Patterns *patterns, Str key, Str head, ImplHeader header, Id value)
{
	Id bucket = intern(&patterns->buckets, key_of_pair(&patterns->key, key, head));
	if (bucket == patterns->newest.count)
		VEC_PUSH(patterns->newest, NO_ID);
	VEC_PUSH(patterns->patterns, (struct Pattern){header, value, patterns->newest.items[bucket]});
	patterns->newest.items[bucket] = (Id)patterns->patterns.count - 1;
}

void
patterns_add(Patterns *patterns, Str key, ImplHeader header, Id value)
{
	Str type = header.self_type;
	bool is_open = is_parameter(patterns, type) || str_starts(type, STR("dyn "));
	/*
	 * A longer name without a path may be a parameter, but is more often a type of the crate's
	 * root.
	 */
	if (!is_open || first_word(type).len > 1)
		add_to_bucket(patterns, key, head_of(type), header, value);
	if (is_open && (first_word(type).len <= MAX_PARAMETER_LEN || str_starts(type, STR("dyn "))))
		add_to_bucket(patterns, key, STR(""), header, value);
}

Id
patterns_match(Patterns *patterns, Str key, ImplHeader header, PatternTest *test, void *context,
               bool *is_tied)
{
	Id best = NO_ID;
	long best_score = NO_MATCH;
	*is_tied = false;
	Str heads[] = {head_of(header.self_type), STR("")};
	for (size_t i = heads[0].len ? 0 : 1; i < COUNT_OF(heads); i++) {
		Id bucket = intern_find(&patterns->buckets, key_of_pair(&patterns->key, key, heads[i]));
		for (Id at = bucket == NO_ID ? NO_ID : patterns->newest.items[bucket]; at != NO_ID;) {
			const struct Pattern *pattern = &patterns->patterns.items[at];
			at = pattern->older;
			long score = header_score(patterns, pattern->header, header);
			if (score == NO_MATCH || score < best_score || pattern->value == best ||
			    (test && !test(context, pattern->value)))
				continue;
			*is_tied = score == best_score;
			best = pattern->value;
			best_score = score;
		}
	}
	return best;
}
