#include "read/object/names.h"

#include "base/intern.h"
#include "read/rust/defpath.h"
#include "read/rust/mono_name.h"
#include "read/rust/syntax.h"

typedef struct {
	const char *kind; /* null for what is only a module */
	bool is_module;
	Str self_type, trait; /* of an impl */
} CodeName;

typedef struct {
	Interner paths;
	VEC(CodeName) list;
} CodeNames;

static CodeName *
name_at(CodeNames *names, Str path)
{
	Id id = intern(&names->paths, path);
	if (id == names->list.count)
		VEC_PUSH(names->list, (CodeName){0});
	return &names->list.items[id];
}

/* The arguments are those of one instance, so they are dropped. */
static void
read_header(CodeNames *names, CodeName *impl, Str item)
{
	ImplPath header;
	if (impl->self_type.len || !mono_impl_path(item, &header))
		return;
	impl->self_type = str_copy(&names->paths.arena, str_cut(&header.self_type, '<'));
	impl->trait = str_copy(&names->paths.arena, str_cut(&header.trait, '<'));
}

/* A path does not show which segments are modules, so this goes by Rust's custom of letter case. */
static void
add_path(CodeNames *names, Str defpath, Str item)
{
	Str path = defpath_item(defpath);
	for (Str prefix = defpath_extend(path, (Str){path.ptr, 0});;
	     prefix = defpath_extend(path, prefix)) {
		Str last = defpath_last(prefix);
		bool is_capital =
		    defpath_parent(prefix).len && last.len && *last.ptr >= 'A' && *last.ptr <= 'Z';
		bool is_end = prefix.len == path.len;
		if (defpath_is_unnamed_const(prefix) && !is_end)
			continue;
		CodeName *name = name_at(names, prefix);
		if (defpath_is_impl(prefix))
			read_header(names, name, item);
		if (is_end || is_capital) {
			name->kind = defpath_is_impl(prefix) ? "impl"
			             : !is_capital           ? "function"
			             : is_end                ? "const"
			                                     : "trait";
			return;
		}
		name->is_module = true;
	}
}

static void
put_name(TableWriter *out, Str unit, Str path, const char *kind, const CodeName *name)
{
	if (unit.len)
		put_text(out, unit);
	put_field(out, path);
	put_field(out, str_from(kind));
	if (!defpath_is_impl(path)) {
		const char *keyword = strcmp(kind, "function") == 0 ? "fn"
		                      : strcmp(kind, "module") == 0 ? "mod"
		                                                    : kind;
		buf_printf(&out->pending, "%s %.*s", keyword, STR_ARG(first_word(defpath_last(path))));
	} else if (name->self_type.len) {
		buf_printf(&out->pending, "impl %.*s%s%.*s", STR_ARG(defpath_last(name->trait)),
		           name->trait.len ? " for " : "", STR_ARG(defpath_last(name->self_type)));
	}
	put_field(out, STR(""));
	put_field(out, name->self_type);
	put_field(out, name->trait);
	put_field(out, STR(""));
	put_field(out, STR(""));
	end_row(out);
}

void
put_code_names(TableReader *code, Str unit, TableWriter *out)
{
	CodeNames names = {0};
	Column defpath = header_need(&code->header, STR("defpath"));
	Column item = header_find(&code->header, STR("item"));
	for (const Row *row; (row = table_next(code));)
		if (row->fields[defpath].len)
			add_path(&names, row->fields[defpath], row_text(row, item));
	Id *sorted = intern_sorted(&names.paths);
	for (size_t i = 0; i < names.list.count; i++) {
		Str path = intern_key(&names.paths, sorted[i]);
		const CodeName *name = &names.list.items[sorted[i]];
		bool is_crate = !defpath_parent(path).len;
		if (name->is_module || is_crate)
			put_name(out, unit, path, is_crate ? "crate" : "module", name);
		if (name->kind && !is_crate)
			put_name(out, unit, path, name->kind, name);
	}
}
