#include "analyse/diff/match.h"

#include <stdlib.h>

typedef struct {
	Thing thing;
	Id id;
} Unmatched;

typedef struct {
	Sightings sightings;
	Runs runs;
	KeyMaker *make_key;
	Things things;
} Matching;

static void
match_pass(Matching *matching, int pass, bool needs_both_sides)
{
	Interner keys = {0};
	VEC(Unmatched) candidates = {0};
	Id *key_of = xcalloc(matching->sightings.count, sizeof *key_of);
	Buf key = {0};
	for (size_t i = 0; i < matching->sightings.count; i++, key.len = 0) {
		const Sighting *sighting = &matching->sightings.items[i];
		if (sighting->thing == NO_ID)
			matching->make_key(&key, sighting, pass);
		key_of[i] = key.len ? intern(&keys, buf_str(&key)) : NO_ID;
		if (key_of[i] == NO_ID)
			continue;
		if (key_of[i] >= candidates.count)
			VEC_PUSH(candidates, (Unmatched){.id = NO_ID});
		const Row **row =
		    &candidates.items[key_of[i]].thing.rows[side_of(matching->runs, sighting->run)];
		*row = *row ? *row : sighting->row;
	}
	for (size_t i = 0; i < matching->sightings.count; i++) {
		Unmatched *candidate = key_of[i] < candidates.count ? &candidates.items[key_of[i]] : NULL;
		if (!candidate || (needs_both_sides && !is_on_both_sides(&candidate->thing)))
			continue;
		if (candidate->id == NO_ID) {
			candidate->id = (Id)matching->things.count;
			VEC_PUSH(matching->things, candidate->thing);
		}
		matching->sightings.items[i].thing = candidate->id;
	}
	free(key.ptr);
	free(key_of);
	free(candidates.items);
	intern_free(&keys);
}

Things
match_sightings(Sightings sightings, Runs runs, KeyMaker *make_key, int passes)
{
	Matching matching = {sightings, runs, make_key, {0}};
	for (size_t i = 0; i < sightings.count; i++)
		sightings.items[i].thing = NO_ID;
	for (int pass = 0; pass < passes; pass++)
		match_pass(&matching, pass, true);
	match_pass(&matching, 0, false);
	return matching.things;
}

static void
add_part(Buf *key, Str part)
{
	buf_add(key, part);
	buf_add_char(key, '\t');
}

/* What cargo takes for compatible: up to the first number that is not zero. */
static Str
release_series(Str version)
{
	Str rest = version;
	while (str_eat(&rest, STR("0."))) {
	}
	size_t zeros = version.len - rest.len;
	return (Str){version.ptr, zeros + str_cut(&rest, '.').len};
}

void
unit_key(Buf *key, const Sighting *sighting, int pass)
{
	const Row *row = sighting->row;
	Str role = text_in(row, "unit");
	Str package = str_cut(&role, '/');
	add_part(key, str_cut(&package, '@'));
	/* A name gains qualifiers when a second unit of its package and kind appears. */
	if (pass == 3 && text_in(row, "crate").len) {
		add_part(key, text_in(row, "kind"));
		add_part(key, text_in(row, "crate"));
	} else {
		add_part(key, role);
	}
	if (pass < 2)
		add_part(key, pass ? release_series(text_in(row, "version")) : text_in(row, "version"));
}

static void
add_unnumbered(Buf *key, Str path)
{
	while (path.len) {
		buf_add(key, str_cut(&path, '['));
		str_cut(&path, ']');
	}
	buf_add_char(key, '\t');
}

void
symbol_key(Buf *key, const Sighting *sighting, int pass)
{
	enum { SAME, MEMBERS_CHANGED, HEADER_CHANGED, MOVED, NAME_LOST };
	Str path = text_in(sighting->row, "symbol");
	Str name = text_in(sighting->row, "name");
	if ((pass == HEADER_CHANGED && !sighting->detail.len) || (pass == MOVED && !name.len))
		return;
	if (pass == NAME_LOST)
		add_part(key, path);
	else if (pass != MOVED)
		add_unnumbered(key, path);
	if (pass != HEADER_CHANGED && pass != NAME_LOST)
		add_part(key, name);
	if (pass != MEMBERS_CHANGED)
		add_part(key, sighting->detail);
}

void
group_key(Buf *key, const Sighting *sighting, int pass)
{
	(void)pass;
	const StrList *names = &sighting->row->header->names;
	for (Column i = 0; i < names->count; i++)
		if (!str_ends(names->items[i], STR("_ms")) && !str_equal(names->items[i], STR("count")))
			add_part(key, sighting->row->fields[i]);
	buf_add_char(key, '\t');
}
