#include "analyse/generics/family.h"

#include <stdlib.h>

#include "base/rank.h"
#include "read/rust/mono_name.h"
#include "read/rust/syntax.h"

enum { MANY_INSTANCES = 12, LEADERS_OF_EACH_KIND = 24, MOST_PERCENT = 80 };

/* The names in the arguments of a definition's instances. */
typedef struct {
	Id definition;
	IdList words; /* each once */
	bool is_taken;
} Relative;

typedef struct {
	const Catalog *catalog;
	VEC(Relative) candidates; /* dearest first */
	Interner words;
	VEC(Id) last_user; /* by word: the last definition that was seen with it */
	bool *is_leaders;  /* by word: the current leader has it */
	Id *first_use;     /* by instance: where its words start in uses; the list ends with NO_ID */
	IdList uses;
} FamilySearch;

static bool
is_most(size_t part, size_t whole)
{
	return part * 100 >= whole * MOST_PERCENT;
}

/* Modules say nothing of which type is meant. */
static Str
next_word(Str *rest)
{
	while (rest->len) {
		Str word = {rest->ptr, is_word(rest->ptr[0]) ? token_length(*rest) : 1};
		*rest = str_skip(*rest, word.len);
		bool is_module =
		    word.ptr[0] >= 'a' && rest->len > 2 && rest->ptr[0] == ':' && is_word(rest->ptr[2]);
		if (is_word(word.ptr[0]) && !is_module)
			return word;
	}
	return STR("");
}

static Id
word_id(FamilySearch *search, Str word)
{
	Id id = intern(&search->words, word);
	if (id == search->last_user.count)
		VEC_PUSH(search->last_user, NO_ID);
	return id;
}

static void
add_candidate(FamilySearch *search, Id definition)
{
	Relative candidate = {.definition = definition};
	Str name = search->catalog->definitions.items[definition].name;
	for (Str word; (word = next_word(&name)).len;) {
		Id id = word_id(search, word);
		search->last_user.items[id] = definition;
	}
	Ids members = graph_targets(&search->catalog->instances_of, definition);
	for (size_t i = 0; i < members.count; i++) {
		Str item = search->catalog->instances.items[members.items[i]].item;
		search->first_use[members.items[i]] = (Id)search->uses.count;
		for (Str word; (word = next_word(&item)).len;) {
			Id id = word_id(search, word);
			VEC_PUSH(search->uses, id);
			if (search->last_user.items[id] != definition)
				VEC_PUSH(candidate.words, id);
			search->last_user.items[id] = definition;
		}
		VEC_PUSH(search->uses, NO_ID);
	}
	VEC_PUSH(search->candidates, candidate);
}

static bool
names_leaders_word(const FamilySearch *search, Id instance)
{
	const Id *word = search->uses.items + search->first_use[instance];
	while (*word != NO_ID && !search->is_leaders[*word])
		word++;
	return *word != NO_ID;
}

static bool
follows(const FamilySearch *search, const Relative *follower, const Relative *leader)
{
	const Definition *definitions = search->catalog->definitions.items;
	if (!is_most(definitions[follower->definition].count, definitions[leader->definition].count))
		return false;
	size_t shared = 0;
	for (size_t i = 0; i < follower->words.count; i++)
		shared += search->is_leaders[follower->words.items[i]];
	if (!is_most(shared, leader->words.count))
		return false;
	size_t related = 0;
	Ids members = graph_targets(&search->catalog->instances_of, follower->definition);
	for (size_t i = 0; i < members.count; i++)
		related += names_leaders_word(search, members.items[i]);
	return is_most(related, members.count);
}

static Family
gather_family(FamilySearch *search, Relative *leader)
{
	Family family = {.leader = leader->definition};
	for (size_t i = 0; i < leader->words.count; i++)
		search->is_leaders[leader->words.items[i]] = true;
	for (size_t i = 0; i < search->candidates.count; i++) {
		Relative *other = &search->candidates.items[i];
		if (other != leader && (other->is_taken || !follows(search, other, leader)))
			continue;
		other->is_taken = true;
		family.followers += other != leader;
		Ids members = graph_targets(&search->catalog->instances_of, other->definition);
		for (const Id *id = members.items; id < members.items + members.count; id++) {
			if (other != leader && !names_leaders_word(search, *id))
				continue;
			VEC_PUSH(family.instances, *id);
			family.backend += search->catalog->instances.items[*id].backend;
		}
	}
	for (size_t i = 0; i < leader->words.count; i++)
		search->is_leaders[leader->words.items[i]] = false;
	return family;
}

static void
add_families(FamilySearch *search, bool of_own, FamilyList *families)
{
	size_t leaders = 0;
	for (size_t i = 0; i < search->candidates.count && leaders < LEADERS_OF_EACH_KIND; i++) {
		Relative *leader = &search->candidates.items[i];
		const Catalog *catalog = search->catalog;
		Id first = graph_targets(&catalog->instances_of, leader->definition).items[0];
		if (leader->is_taken || mono_dropped_type(catalog->instances.items[first].item).len ||
		    (catalog->definitions.items[leader->definition].home != NO_ID) != of_own)
			continue;
		Family family = gather_family(search, leader);
		VEC_PUSH(*families, family);
		leaders++;
	}
}

FamilyList
find_families(const Catalog *catalog)
{
	VEC(Ranked) ranking = {0};
	for (Id id = 0; id < catalog->definitions.count; id++) {
		const Definition *definition = &catalog->definitions.items[id];
		if (definition->is_generic && definition->count >= MANY_INSTANCES)
			VEC_PUSH(ranking, (Ranked){definition->backend, definition->name, id});
	}
	rank(ranking.items, ranking.count);
	FamilySearch search = {catalog, .first_use = xcalloc(catalog->instances.count, sizeof(Id))};
	for (size_t i = 0; i < ranking.count; i++)
		add_candidate(&search, ranking.items[i].id);
	search.is_leaders = xcalloc(search.last_user.count, sizeof *search.is_leaders);

	FamilyList families = {0};
	add_families(&search, true, &families);
	add_families(&search, false, &families);
	free(ranking.items);
	return families;
}
