/* Dependencies that 'cargo build -p MEMBER' compiles anew, as it turns on fewer of their features.
 */
#include <stdlib.h>

#include "analyse/deps/losses.h"
#include "analyse/remedy/finder.h"
#include "base/rank.h"
#include "base/text/human.h"
#include "load/upstream.h"

/* Each costs a pass over the graph, so only the members that end the build are examined. */
enum { MOST_MEMBERS = 32 };

typedef struct {
	Id member;
	size_t units;
	Nanos work;
	Id example; /* the fact for a feature of the dearest unit that loses one */
} MemberBuild;

static bool
is_root(const Recording *recording, Id id)
{
	return recording->facts[id].is_member && count_in(recording->facts[id].row, "root") == 1;
}

/* By unit, whether it is still built after the LOSSES, with fewer features. */
static bool *
find_poorer(const Build *build, const Losses *losses, Id *example)
{
	const FeatureRules *rules = losses->rules;
	bool *is_poorer = xcalloc(build->units.count, sizeof *is_poorer);
	Nanos dearest = -1;
	for (const Id *fact = losses->lost.items; fact < losses->lost.items + losses->lost.count;
	     fact++) {
		Id unit = *fact < rules->first_feature
		              ? NO_ID
		              : rules->feature_units.items[*fact - rules->first_feature];
		if (unit == NO_ID || losses->is_lost[unit])
			continue;
		is_poorer[unit] = true;
		*example = build->units.items[unit].cost > dearest ? *fact : *example;
		dearest = MAX(dearest, build->units.items[unit].cost);
	}
	return is_poorer;
}

static MemberBuild
select_only(Recording *recording, Losses *losses, const Graph *users, Id member)
{
	const Build *build = &recording->build;
	MemberBuild selection = {.member = member};
	for (Id id = 0; id < build->units.count; id++)
		if (is_root(recording, id) && !is_downstream(recording, member, id) &&
		    !str_equal(recording->facts[id].package, recording->facts[member].package))
			lose_fact(losses, id);
	bool *is_rebuilt = find_poorer(build, losses, &selection.example);
	graph_reach(users, is_rebuilt);
	for (Id id = 0; id < build->units.count; id++) {
		selection.units += is_rebuilt[id] && !losses->is_lost[id];
		selection.work += is_rebuilt[id] && !losses->is_lost[id] ? build->units.items[id].cost : 0;
	}
	free(is_rebuilt);
	losses_undo(losses);
	return selection;
}

static void
propose(Finder *finder, const FeatureRules *rules, MemberBuild worst)
{
	const Recording *recording = finder->recording;
	Remedy remedy = {"duplicate", worst.member, .is_footnote = true,
	                 .saves = worst.work / MAX(recording->setup.jobs, 1)};
	Str feature = feature_name(rules, worst.example);
	Id poorer = rules->feature_units.items[worst.example - rules->first_feature];
	buf_printf(&remedy.advice,
	           "Have all members ask for the same features, or always build with --workspace");
	buf_printf(&remedy.evidence,
	           "After this build, one with -p %.*s compiles %zu units again, which is %s of work. "
	           "For one, it leaves %.*s/%.*s off.",
	           STR_ARG(recording->facts[worst.member].package), worst.units,
	           duration_text(worst.work), STR_ARG(recording->facts[poorer].package),
	           STR_ARG(feature));
	put_remedy(finder, &remedy);
}

void
find_differing_selections(Finder *finder)
{
	Recording *recording = finder->recording;
	VEC(Ranked) members = {0};
	for (Id id = 0; id < recording->build.units.count; id++)
		if (is_root(recording, id))
			VEC_PUSH(members,
			         (Ranked){recording->build.units.items[id].observed_start, STR(""), id});
	rank(members.items, members.count);
	Losses losses = losses_open(recording);
	Graph needs = build_graph(&recording->build);
	Graph users = graph_reverse(&needs);
	MemberBuild worst = {0};
	for (size_t i = 0; i < MIN(members.count, MOST_MEMBERS); i++) {
		MemberBuild selection = select_only(recording, &losses, &users, members.items[i].id);
		worst = selection.work > worst.work ? selection : worst;
	}
	if (could_matter(finder, worst.work))
		propose(finder, losses.rules, worst);
	free(members.items);
	graph_free(&users);
	graph_free(&needs);
}
