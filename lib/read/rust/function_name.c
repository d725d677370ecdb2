#include "read/rust/function_name.h"

#include <inttypes.h>

#include "base/intern.h"
#include "read/rust/syntax.h"

enum { LEGACY_HASH_LEN = 16, MAX_CRATE_HASH_LEN = 16, MAX_NAME_LEN = 2000 };

static bool
is_hex(Str text)
{
	for (size_t i = 0; i < text.len; i++)
		if (!is_digit(text.ptr[i]) && (text.ptr[i] < 'a' || text.ptr[i] > 'f'))
			return false;
	return text.len > 0;
}

/* Removes "[1f2e]" from the start of *REST, and returns the digits; empty if it starts otherwise.
 */
static Str
eat_crate_hash(Str *rest)
{
	Str after = *rest;
	if (!str_eat(&after, STR("[")))
		return STR("");
	Str hash = first_word(after);
	after = str_skip(after, hash.len);
	if (!is_hex(hash) || hash.len > MAX_CRATE_HASH_LEN || !str_eat(&after, STR("]")))
		return STR("");
	*rest = after;
	return hash;
}

/* A demangled hash has no leading zeros, and one from rustc's Debug output has. */
CrateId
crate_id_read(Str text)
{
	CrateId id = {.name = first_word(text)};
	text = str_skip(text, id.name.len);
	id.hash = eat_crate_hash(&text);
	while (str_eat(&id.hash, STR("0"))) {
	}
	return id;
}

/* LLVM's ".llvm.123", and legacy mangling's last segment, such as "::h0c21f1f1dcad6df1". */
static Str
without_suffixes(Str name)
{
	const char *suffix = str_find(name, STR(".llvm."));
	name = suffix ? str_between(name.ptr, suffix) : name;
	Str before = {name.ptr, name.len - MIN(name.len, LEGACY_HASH_LEN)};
	return is_hex(str_skip(name, before.len)) && str_eat_end(&before, STR("::h")) ? before : name;
}

void
add_respelled(Buf *out, Str name, CrateId own, Str replacement)
{
	for (Str rest = without_suffixes(name); rest.len;) {
		Str token = {rest.ptr, token_length(rest)};
		rest = str_skip(rest, token.len);
		bool starts_path = is_word(token.ptr[0]) && (token.ptr == name.ptr || token.ptr[-1] != ':');
		Str hash = starts_path ? eat_crate_hash(&rest) : STR("");
		bool is_own =
		    starts_path && str_equal(token, own.name) && (!hash.len || str_starts(hash, own.hash));
		buf_add(out, is_own && str_eat(&rest, PATH_SEPARATOR) ? replacement : token);
	}
}

void
add_function_name(Buf *out, Str name, CrateId own)
{
	size_t start = out->len;
	add_respelled(out, name, own, STR(""));
	if (out->len - start <= MAX_NAME_LEN)
		return;
	uint64_t hash = hash_bytes(str_skip(buf_str(out), start));
	for (out->len = start + MAX_NAME_LEN; out->len > start && is_word(out->ptr[out->len]);)
		out->len--;
	buf_printf(out, "...%016" PRIx64, hash);
}
