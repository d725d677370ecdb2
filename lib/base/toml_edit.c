/* NOLINTBEGIN(misc-no-recursion): the parser limits the depth */
#include "base/toml_edit.h"

#include "base/buf.h"

#define EDITED "an edited manifest"

/* Fewer keys than this may be in order by chance. */
enum { LEAST_SORTED = 4 };

TomlPath
toml_path(Str key)
{
	TomlPath path = {0};
	const char *line = format_text("%.*s = 0", STR_ARG(key));
	for (const Toml *part = toml_parse(str_from(line), line)->first; part; part = part->first)
		VEC_PUSH(path.parts, part->key);
	path.in_header = path.parts.count - (path.parts.count > 0);
	return path;
}

TomlPath
toml_path_to(TomlPath table, Str part)
{
	TomlPath path = {.in_header = table.in_header};
	for (size_t i = 0; i < table.parts.count; i++)
		VEC_PUSH(path.parts, table.parts.items[i]);
	VEC_PUSH(path.parts, part);
	return path;
}

const Toml *
toml_at(const Toml *document, TomlPath path)
{
	for (size_t i = 0; i < path.parts.count; i++)
		document = toml_find(document, path.parts.items[i]);
	return document;
}

Str
toml_quote(Str text)
{
	Buf quoted = {0};
	buf_add_char(&quoted, '"');
	for (size_t i = 0; i < text.len; i++) {
		unsigned char c = (unsigned char)text.ptr[i];
		if (c < ' ' || c == '\x7f')
			buf_printf(&quoted, "\\u%04x", c);
		else
			buf_printf(&quoted, "%s%c", c == '"' || c == '\\' ? "\\" : "", c);
	}
	buf_add_char(&quoted, '"');
	return buf_str(&quoted);
}

/* The parts of PATH from START up to END, with dots between. */
static const char *
dotted(TomlPath path, size_t start, size_t end)
{
	Buf key = {0};
	for (const Str *part = path.parts.items + start; part < path.parts.items + end; part++) {
		bool is_bare = part->len > 0;
		for (size_t i = 0; i < part->len; i++)
			is_bare &= (is_word(part->ptr[i]) && !(part->ptr[i] & 0x80)) || part->ptr[i] == '-';
		buf_add(&key, key.len ? STR(".") : STR(""));
		buf_add(&key, is_bare ? *part : toml_quote(*part));
	}
	return buf_cstr(&key);
}

const char *
line_end_of(Str text)
{
	return str_find(text, STR("\r\n")) ? "\r\n" : "\n";
}

static Str
splice(Str text, const char *start, const char *end, const char *added)
{
	Buf edited = {0};
	buf_add(&edited, str_between(text.ptr, start));
	buf_add(&edited, str_from(added));
	buf_add(&edited, str_between(end, str_end(text)));
	buf_cstr(&edited);
	return buf_str(&edited);
}

/* The whole lines that SPAN touches, with their last line end. */
static Str
lines_of(Str text, Str span)
{
	str_eat(&text, BYTE_ORDER_MARK);
	const char *start = span.ptr;
	while (start > text.ptr && start[-1] != '\n')
		start--;
	Str rest = str_between(span.ptr + span.len, str_end(text));
	str_cut(&rest, '\n');
	return str_between(start, str_end(text) - rest.len);
}

static Str
line_at(Str text, const char *at)
{
	return lines_of(text, (Str){at, 0});
}

/* What stands before SPAN on its line. */
static Str
lead_of(Str text, Str span)
{
	return str_between(lines_of(text, span).ptr, span.ptr);
}

static bool
is_comment(Str line)
{
	return str_starts(str_trim(line), STR("#"));
}

/* The start of the comment lines that stand right above the line at START. */
static const char *
with_comments_above(Str text, const char *start)
{
	while (start > text.ptr + 1 && start[-1] == '\n' && is_comment(line_at(text, start - 1)))
		start = line_at(text, start - 1).ptr;
	return start;
}

static Str
insert_lines(Str text, const char *at, const char *lines)
{
	const char *end = line_end_of(text);
	bool is_in_line = at == str_end(text) && line_at(text, at).len;
	return splice(text, at, at, format_text("%s%s%s", is_in_line ? end : "", lines, end));
}

static bool
has_header(const Toml *node)
{
	return node->type == TOML_SECTIONS || node->type == TOML_SECTION || node->type == TOML_IMPLIED;
}

/* The entry that is written last in TABLE; only if DEEP, also in the sections within it. */
static Str
last_entry(const Toml *table, bool deep)
{
	Str last = table->type == TOML_SECTION ? table->written : (Str){0};
	for (const Toml *child = table->first; child; child = child->next) {
		if (has_header(child) && !deep)
			continue;
		Str entry = has_header(child) || child->type == TOML_DOTTED ? last_entry(child, deep)
		                                                            : child->entry;
		if (entry.ptr && (!last.ptr || entry.ptr > last.ptr))
			last = entry;
	}
	return last;
}

/* In a table of several lines whose keys are in order, the first that KEY goes before; else null.
 */
static const Toml *
successor(const Toml *table, Str key)
{
	const Toml *found = NULL;
	size_t count = 0;
	for (const Toml *child = table->first; child && !has_header(child);
	     child = child->next, count++) {
		const Toml *next = child->next;
		if (next && !has_header(next) && str_compare(child->key, next->key) > 0)
			return NULL;
		found = !found && str_compare(child->key, key) > 0 ? child : found;
	}
	while (found && found->type == TOML_DOTTED)
		found = found->first;
	return count >= LEAST_SORTED ? found : NULL;
}

static Str
add_line(Str text, const Toml *table, Str key, const char *entry)
{
	const Toml *next = table->type == TOML_SECTION ? successor(table, key) : NULL;
	Str neighbour = next ? next->entry : last_entry(table, false);
	if (!neighbour.ptr)
		return insert_lines(text, line_at(text, table->entry.ptr).ptr, entry);
	Str lines = lines_of(text, neighbour);
	Str indent = lead_of(text, neighbour);
	return insert_lines(text, next ? with_comments_above(text, lines.ptr) : str_end(lines),
	                    format_text("%.*s%s", STR_ARG(indent), entry));
}

/* It follows the sections of its nearest RELATIVE, and any comments that close the last of them. */
static Str
add_section(Str text, const Toml *relative, const char *header, const char *entry)
{
	const char *at = str_end(text);
	if (relative) {
		const char *after = at = str_end(lines_of(text, last_entry(relative, true)));
		while (after < str_end(text) && is_comment(line_at(text, after)))
			after = str_end(line_at(text, after));
		at = str_trim(line_at(text, after)).len ? at : after;
	}
	const char *end = line_end_of(text);
	bool needs_gap = at > text.ptr && str_trim(line_at(text, at - 1)).len;
	bool is_followed = at < str_end(text) && str_trim(line_at(text, at)).len;
	return insert_lines(text, at,
	                    format_text("%s[%s]%s%s%s", needs_gap ? end : "", header, end, entry,
	                                is_followed ? end : ""));
}

/* For a table that so far has only the headers of those within it. */
static Str
add_section_above(Str text, const Toml *table, const char *header, const char *entry)
{
	while (table->type != TOML_SECTION)
		table = table->first;
	const char *end = line_end_of(text);
	return insert_lines(text, with_comments_above(text, lines_of(text, table->written).ptr),
	                    format_text("[%s]%s%s%s", header, end, entry, end));
}

/* The comma that follows an element of an array or an inline table, or null. */
static const char *
comma_after(Str text, Str element)
{
	Str rest = str_trim(str_between(str_end(element), str_end(text)));
	for (; str_starts(rest, STR("#")); rest = str_trim(rest))
		str_cut(&rest, '\n');
	return str_starts(rest, STR(",")) ? rest.ptr : NULL;
}

/* Adds to an array or an inline table, after its element LAST. */
static Str
add_listed(Str text, Str last, const char *element)
{
	Str indent = lead_of(text, last);
	const char *comma = comma_after(text, last);
	Str line = lines_of(text, last);
	Str tail =
	    str_between(comma && comma < str_end(line) ? comma + 1 : str_end(last), str_end(line));
	bool is_alone = !str_trim(indent).len && (!str_trim(tail).len || is_comment(tail));
	if (!is_alone || (comma && comma >= str_end(line)))
		return splice(text, str_end(last), str_end(last), format_text(", %s", element));
	size_t end = (size_t)(str_end(last) - text.ptr);
	text = insert_lines(text, str_end(line),
	                    format_text("%.*s%s%s", STR_ARG(indent), element, comma ? "," : ""));
	return comma ? text : splice(text, text.ptr + end, text.ptr + end, ",");
}

Str
toml_set(Str text, TomlPath path, Str value)
{
	const Toml *node = toml_parse(text, EDITED);
	const Toml *holder = node; /* the innermost table that is not made by dotted keys */
	size_t count = path.parts.count;
	size_t depth = 0;
	size_t holder_depth = 0;
	while (depth < count && toml_find(node, path.parts.items[depth])) {
		node = toml_find(node, path.parts.items[depth++]);
		holder = node->type == TOML_DOTTED ? holder : node;
		holder_depth = node->type == TOML_DOTTED ? holder_depth : depth;
	}
	if (depth == count ? node->type > TOML_ARRAY && node->type != TOML_INLINE
	                   : !toml_is_table(node))
		die("cannot set %s: a table stands where a value belongs, or the reverse",
		    dotted(path, 0, count));
	if (depth == count)
		return splice(text, node->written.ptr, str_end(node->written),
		              format_text("%.*s", STR_ARG(value)));
	bool needs_header = node->type == TOML_IMPLIED || (has_header(node) && depth < path.in_header);
	size_t start = needs_header ? MAX(depth, path.in_header) : holder_depth;
	const char *entry = format_text("%s = %.*s", dotted(path, start, count), STR_ARG(value));
	if (needs_header && start == depth)
		return add_section_above(text, node, dotted(path, 0, start), entry);
	if (needs_header)
		return add_section(text, depth ? node : NULL, dotted(path, 0, start), entry);
	if (holder->type != TOML_INLINE)
		return add_line(text, node, path.parts.items[depth], entry);
	Str last = last_entry(node, false);
	if (last.ptr)
		return add_listed(text, last, entry);
	return splice(text, node->written.ptr, str_end(node->written), format_text("{ %s }", entry));
}

/* A comment above may head a whole group, so it goes only if it names KEY and nothing follows. */
static Str
remove_lines(Str text, Str span, Str key)
{
	Str lines = lines_of(text, span);
	Str next = str_end(lines) < str_end(text) ? str_trim(line_at(text, str_end(lines))) : STR("");
	bool ends_group = !next.len || is_comment(next) || next.ptr[0] == '[';
	Str comments = str_between(with_comments_above(text, lines.ptr), lines.ptr);
	const char *start = ends_group && key.len && str_find(comments, key) ? comments.ptr : lines.ptr;
	Str above = start > text.ptr ? line_at(text, start - 1) : STR("-");
	bool doubles_gap = !next.len && str_ends(above, STR("\n")) && !str_trim(above).len;
	return splice(text, doubles_gap ? above.ptr : start, str_end(lines), "");
}

static Str
remove_listed(Str text, Str element)
{
	const char *comma = comma_after(text, element);
	const char *end = comma ? comma + 1 : str_end(element);
	Str tail = str_between(end, str_end(line_at(text, end)));
	Str lead = lead_of(text, element);
	bool ends_line = !str_trim(tail).len || is_comment(tail);
	if (!str_trim(lead).len && ends_line) {
		Str lines = lines_of(text, str_between(element.ptr, end));
		return splice(text, lines.ptr, str_end(lines), "");
	}
	if (comma && !ends_line)
		return splice(text, element.ptr, str_trim(tail).ptr, "");
	Str before = str_trim(lead).len ? str_trim(lead) : lead;
	if (!comma)
		str_eat_end(&before, STR(","));
	return splice(text, before.ptr + before.len, end, "");
}

/* The first thing written that belongs to NODE, children before their headers. */
static const Toml *
first_removable(const Toml *node)
{
	while (node->type > TOML_ARRAY && node->type != TOML_INLINE && node->first)
		node = node->first;
	return node;
}

static bool
is_in_inline(const Toml *node, TomlPath path)
{
	for (size_t i = 0; i < path.parts.count; node = toml_find(node, path.parts.items[i++]))
		if (node->type == TOML_INLINE)
			return true;
	return false;
}

Str
toml_unset(Str text, TomlPath path)
{
	for (const Toml *document; toml_at(document = toml_parse(text, EDITED), path);) {
		Str entry = first_removable(toml_at(document, path))->entry;
		text = is_in_inline(document, path) ? remove_listed(text, entry)
		                                    : remove_lines(text, entry, VEC_LAST(path.parts));
	}
	return text;
}

Str
toml_prune(Str text, TomlPath path, size_t kept)
{
	if (!toml_at(toml_parse(text, EDITED), path))
		return text;
	do {
		text = toml_unset(text, path);
	} while (--path.parts.count > kept && !toml_first(toml_at(toml_parse(text, EDITED), path)));
	return text;
}

static const Toml *
find_element(const Toml *array, Str element)
{
	const Toml *found = array && array->type == TOML_ARRAY ? array->first : NULL;
	while (found && !str_equal(found->text, element))
		found = found->next;
	return found;
}

Str
toml_include(Str text, TomlPath path, Str element)
{
	const Toml *array = toml_at(toml_parse(text, EDITED), path);
	if (find_element(array, element))
		return text;
	Str quoted = toml_quote(element);
	if (toml_first(array) && array->type == TOML_ARRAY)
		return add_listed(text, array->last->written, format_text("%.*s", STR_ARG(quoted)));
	return toml_set(text, path, str_from(format_text("[%.*s]", STR_ARG(quoted))));
}

Str
toml_exclude(Str text, TomlPath path, Str element)
{
	for (const Toml *found;
	     (found = find_element(toml_at(toml_parse(text, EDITED), path), element));)
		text = remove_listed(text, found->written);
	return text;
}
/* NOLINTEND(misc-no-recursion) */
