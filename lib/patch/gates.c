#include "patch/gates.h"

#include "base/file.h"
#include "read/source/tokens.h"

/* *REST is within an attribute. Returns the first token after it and any that follow. */
static Str
after_attributes(Str *rest)
{
	for (int depth = 1; rest->len;) {
		Str token = next_token(rest);
		if (!depth && !str_is_listed(token, "# ["))
			return token;
		depth += str_equal(token, STR("[")) - str_equal(token, STR("]"));
	}
	return STR("");
}

static void
add_imported(Interner *names, Str rest)
{
	for (Str last = {0}, token = {0}; rest.len && !str_equal(token, STR(";")); last = token) {
		token = next_token(&rest);
		if (str_is_listed(token, ", } ;") && last.len && is_word(last.ptr[0]))
			intern(names, last);
	}
}

/* Nearly every workspace calls something new, so such a name tells nothing. */
static void
add_item(Interner *names, Str rest)
{
	if (!str_equal(after_attributes(&rest), STR("pub")))
		return;
	Str token = next_token(&rest);
	if (str_equal(token, STR("use"))) {
		add_imported(names, rest);
		return;
	}
	while (str_is_listed(token, "async const enum fn mod static struct trait type unsafe"))
		token = next_token(&rest);
	if (token.len && is_word(token.ptr[0]) && !str_is_listed(token, "new default"))
		intern(names, token);
}

void
add_gated_names(Interner *names, Words files, Str feature)
{
	Str test = str_from(format_text("feature = \"%.*s\"", STR_ARG(feature)));
	for (size_t i = 0; i < files.count; i++) {
		Str source = file_map(files.items[i]);
		for (Str rest = source; (rest = str_after(rest, STR("#[cfg("))).len;) {
			Str after = rest;
			Str condition = str_cut(&after, ']');
			if (str_find(condition, test) && !str_starts(condition, STR("not(")))
				add_item(names, rest);
		}
		file_unmap(source);
	}
}

Str
first_used_name(const Interner *names, Words files)
{
	Id found = NO_ID;
	for (size_t i = 0; i < files.count && intern_count(names) && found == NO_ID; i++) {
		Str source =
		    str_ends(str_from(files.items[i]), STR(".rs")) ? file_map(files.items[i]) : STR("");
		for (Str rest = source, last = {0}; rest.len && found == NO_ID;) {
			Str token = next_token(&rest);
			bool is_type = token.len && token.ptr[0] >= 'A' && token.ptr[0] <= 'Z';
			bool is_argument = str_is_listed(last, "( ,") && str_starts(str_trim(rest), STR("="));
			if (is_type || is_argument || str_is_listed(last, ". :"))
				found = intern_find(names, token);
			last = token;
		}
		file_unmap(source);
	}
	return found == NO_ID ? STR("") : intern_key(names, found);
}
