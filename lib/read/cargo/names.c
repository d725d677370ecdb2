/* Naming units: PACKAGE[@VERSION]/KIND[:TARGET][:ROLE][+test][+host][+N]. */
#include <stdlib.h>

#include "base/graph/graph.h"
#include "read/cargo/units.h"

typedef struct {
	CargoBuild *build;
	Buf *names;       /* by unit */
	Str *qualifiers;  /* by unit: what the current step may add */
	bool *for_target; /* by unit: whether it serves more than macros and build scripts */
} Naming;

typedef struct {
	Str name, identity;
	Id id;
} Namesake;

/* Lists of units use commas, and scripts use spaces and quotes. */
static void
add_part(Buf *name, const char *mark, Str part)
{
	buf_add(name, str_from(mark));
	for (size_t i = 0; i < part.len; i++) {
		char c = part.ptr[i];
		bool is_plain = is_word(c) || c == '-' || c == '.' || c == '+';
		buf_add(name, is_plain ? (Str){&c, 1} : STR("_"));
	}
}

/* Adds its qualifier to each name that is shared with a unit whose qualifier differs. */
static void
qualify(const Naming *naming, const char *mark)
{
	size_t count = naming->build->units.count;
	Interner groups = {0};
	Id *group_of = xcalloc(count, sizeof *group_of);
	Id *first = xcalloc(count, sizeof *first);
	bool *differs = xcalloc(count, sizeof *differs);
	for (Id id = 0; id < count; id++) {
		size_t known = intern_count(&groups);
		Id group = group_of[id] = intern(&groups, buf_str(&naming->names[id]));
		if (group == known)
			first[group] = id;
		differs[group] |= !str_equal(naming->qualifiers[id], naming->qualifiers[first[group]]);
	}
	for (Id id = 0; id < count; id++)
		if (differs[group_of[id]] && naming->qualifiers[id].len)
			add_part(&naming->names[id], mark, naming->qualifiers[id]);
	intern_free(&groups);
	free(group_of);
	free(first);
	free(differs);
}

static bool *
find_target_units(const CargoBuild *build)
{
	size_t count = build->units.count;
	bool *reached = xcalloc(count, sizeof *reached);
	for (Id id = 0; id < count; id++)
		reached[id] = true;
	EdgeList edges = {0};
	for (Id id = 0; id < count; id++) {
		const CargoUnit *unit = &build->units.items[id];
		for (size_t i = 0; i < unit->deps.count; i++) {
			reached[unit->deps.items[i]] = false;
			if (unit->kind != UNIT_PROC_MACRO && unit->kind != UNIT_BUILD_SCRIPT)
				VEC_PUSH(edges, (Edge){id, unit->deps.items[i]});
		}
	}
	Graph graph = graph_build(count, edges.items, edges.count);
	graph_reach(&graph, reached);
	graph_free(&graph);
	free(edges.items);
	return reached;
}

typedef enum { BY_TARGET, BY_ROLE, BY_TEST, BY_HOST } NameSuffix;

static Str
qualifier(const Naming *naming, Id id, NameSuffix step)
{
	const CargoUnit *unit = &naming->build->units.items[id];
	if (step == BY_TARGET)
		return str_equal(unit->role, STR("lib")) ? unit->role : unit->target;
	if (step == BY_ROLE)
		return unit->role;
	if (step == BY_TEST)
		return unit->is_test ? STR("test") : STR("");
	return naming->for_target[id] || naming->build->blockers_only ? STR("") : STR("host");
}

static int
by_name(const void *left, const void *right)
{
	const Namesake *a = left;
	const Namesake *b = right;
	int order = str_compare(a->name, b->name);
	if (!order)
		order = str_compare(a->identity, b->identity);
	return order ? order : COMPARE(a->id, b->id);
}

/* Numbers the units that nothing else tells apart. */
static void
settle_names(const Naming *naming)
{
	CargoBuild *build = naming->build;
	size_t count = build->units.count;
	Namesake *sorted = xcalloc(count, sizeof *sorted);
	for (Id id = 0; id < count; id++)
		sorted[id] = (Namesake){buf_str(&naming->names[id]), build->units.items[id].identity, id};
	sort(sorted, count, sizeof *sorted, by_name);
	Interner taken = {0};
	Buf name = {0};
	for (size_t i = 0, number = 1; i < count; i++) {
		if (i && !str_equal(sorted[i].name, sorted[i - 1].name))
			number = 1;
		do {
			name.len = 0;
			buf_add(&name, sorted[i].name);
			if (number++ > 1)
				buf_printf(&name, "+%zu", number - 1);
		} while (intern(&taken, buf_str(&name)) < i);
		build->units.items[sorted[i].id].name = str_copy(&build->arena, buf_str(&name));
	}
	intern_free(&taken);
	free(name.ptr);
	free(sorted);
}

void
cargo_name_units(CargoBuild *build)
{
	size_t count = build->units.count;
	Naming naming = {build, xcalloc(count, sizeof(Buf)), xcalloc(count, sizeof(Str)),
	                 find_target_units(build)};
	for (Id id = 0; id < count; id++) {
		add_part(&naming.names[id], "", build->units.items[id].package);
		naming.qualifiers[id] = build->units.items[id].version;
	}
	qualify(&naming, "@");
	for (Id id = 0; id < count; id++)
		add_part(&naming.names[id], "/", str_from(unit_kind_names[build->units.items[id].kind]));
	for (NameSuffix step = BY_TARGET; step <= BY_HOST; step++) {
		for (Id id = 0; id < count; id++)
			naming.qualifiers[id] = qualifier(&naming, id, step);
		qualify(&naming, step < BY_TEST ? ":" : "+");
	}
	settle_names(&naming);
	for (Id id = 0; id < count; id++)
		free(naming.names[id].ptr);
	free(naming.names);
	free(naming.qualifiers);
	free(naming.for_target);
}
