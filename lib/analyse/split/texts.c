#include "analyse/split/texts.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "load/sources.h"
const char *
unchanged_workspace(const Plan *plan, const char *named)
{
	const Recording *recording = plan->codebase->recording;
	TableReader *table = recording_table(recording, "sources.tsv", "unit,file");
	if (!table || plan->parts.count == recording->build.units.count)
		return named;
	Sources sources = sources_read(table, &recording->build);
	const char *workspace =
	    named ? path_absolute(named) : find_workspace(recording->folder, sources);
	if (!workspace)
		warn("%s: its sources are not here, so some work by hand is not listed; run this in its "
		     "workspace",
		     recording->folder);
	for (Id unit = 0; workspace && unit < recording->build.units.count; unit++) {
		Str changed = plan->is_split[unit] && recording->facts[unit].is_member
		                  ? first_changed_source(workspace, sources, unit)
		                  : STR("");
		if (!changed.len)
			continue;
		warn("%s has changed since it was recorded, so this plan is for the old code; run "
		     "'cratetime record'",
		     changed.ptr);
		return NULL;
	}
	return workspace;
}

static Str
read_file(const char *workspace, Str file)
{
	char *path = format_text("%s/%.*s", workspace, STR_ARG(file));
	struct stat status;
	bool is_there = !stat(path, &status) && S_ISREG(status.st_mode) && !access(path, R_OK);
	Str text = is_there ? file_map(path) : STR("");
	free(path);
	return text;
}

static Text *
add_file(Texts *texts, const char *workspace, Str name, Id part)
{
	Id id = intern(&texts->names, name);
	if (id == texts->files.count)
		VEC_PUSH(texts->files, (Text){.name = intern_key(&texts->names, id),
		                              .text = workspace ? read_file(workspace, name) : STR(""),
		                              .part = part});
	return &texts->files.items[id];
}

/* A module of nothing but macros may have no row among the symbols, but names.tsv has its file. */
static void
read_names(Texts *texts, const Plan *plan, Id unit, const char *workspace, TableReader *names)
{
	const Codebase *codebase = plan->codebase;
	const Header *header = &names->header;
	Column unit_name = header_need(header, STR("unit")), path = header_need(header, STR("path"));
	Column file = header_find(header, STR("file")), members = header_find(header, STR("members"));
	Id *parts = module_parts(plan, unit);
	for (const Row *row; (row = table_next(names));) {
		if (!str_equal(row->fields[unit_name], build_name(&codebase->build, unit)))
			continue;
		Id symbol = find_symbol(codebase, unit, row->fields[path]);
		if (symbol != NO_ID) {
			texts->members[symbol - codebase->crates[unit].symbols.first] =
			    str_copy(&texts->names.arena, row_text(row, members));
			continue;
		}
		add_file(texts, workspace, row_text(row, file),
		         parts[nearest_module(codebase, unit, row->fields[path])]);
	}
	free(parts);
}

Texts
texts_read(const Plan *plan, Id unit, const char *workspace)
{
	const Codebase *codebase = plan->codebase;
	Range own = codebase->crates[unit].symbols;
	Texts texts = {.members = xcalloc(own.count, sizeof(Str))};
	if (!codebase->recording->facts[unit].is_member)
		workspace = NULL;
	for (Id id = own.first; id < range_end(own); id++) {
		Text *text = add_file(&texts, workspace, codebase->symbols[id].file, plan->part_of[id]);
		text->is_divided |= text->part != plan->part_of[id];
	}
	TableReader *names =
	    workspace ? recording_table(codebase->recording, "names.tsv", "unit,path") : NULL;
	if (names)
		read_names(&texts, plan, unit, workspace, names);
	return texts;
}

const Text *
text_of(const Texts *texts, const Symbol *symbol)
{
	return &texts->files.items[intern_find(&texts->names, symbol->file)];
}

const char *
find_word(Str text, const char *from, Str word)
{
	const char *end = str_end(text);
	for (const char *at = from; word.len && (at = str_find(str_between(at, end), word)); at++)
		if ((at == text.ptr || !is_word(at[-1])) &&
		    (at + word.len == end || !is_word(at[word.len])))
			return at;
	return NULL;
}

Str
words_before(Str text, const char *at)
{
	const char *start = at;
	while (start > text.ptr && !strchr("\n;{}]", start[-1]))
		start--;
	return str_trim(str_between(start, at));
}
