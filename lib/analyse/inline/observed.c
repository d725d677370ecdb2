#include "analyse/inline/observed.h"

#include <stdlib.h>

#include "base/table/reader.h"

struct ObservedPair {
	VEC(Observation) remarks;
	size_t taken;
};

static int64_t
whole_number(const Row *row, Column column)
{
	int64_t millionths = row_millionths(row, column);
	return millionths == UNKNOWN ? UNKNOWN : millionths / MILLION;
}

Observations
observations_load(const char *path, const char *unit)
{
	Observations all = {.file = file_name(path)};
	TableReader *input = table_open(one_path(path), "caller,callee,verdict");
	const Header *header = &input->header;
	Column units = unit ? header_find(header, STR("unit")) : NO_COLUMN;
	Column caller = header_need(header, STR("caller"));
	Column callee = header_need(header, STR("callee"));
	Column verdict = header_need(header, STR("verdict"));
	Column cost = header_find(header, STR("cost"));
	Column threshold = header_find(header, STR("threshold"));
	Column position = header_find(header, STR("position"));
	Buf key = {0};
	for (const Row *row; (row = table_next(input));) {
		if (units != NO_COLUMN && !str_equal(row_text(row, units), str_from(unit)))
			continue;
		Id pair =
		    intern(&all.pairs, key_of_pair(&key, row_name(row, caller), row_name(row, callee)));
		if (pair == all.by_pair.count)
			VEC_PUSH(all.by_pair, (struct ObservedPair){0});
		Observation remark = {(RemarkVerdict)row_choice(row, verdict, verdict_names, VERDICT_COUNT),
		                      whole_number(row, cost), whole_number(row, threshold),
		                      str_copy(&all.pairs.arena, row_text(row, position))};
		VEC_PUSH(all.by_pair.items[pair].remarks, remark);
	}
	free(key.ptr);
	return all;
}

Observation *
observations_match(Observations *observations, const Survey *survey)
{
	const Interner *symbols = &survey->module->symbols;
	Observation *matches = xcalloc(survey->sites.count, sizeof *matches);
	Buf key = {0};
	for (size_t i = 0; i < survey->sites.count; i++) {
		const Site *site = &survey->sites.items[i];
		Id id =
		    intern_find(&observations->pairs, key_of_pair(&key, intern_key(symbols, site->caller),
		                                                  intern_key(symbols, site->callee)));
		struct ObservedPair *pair = id == NO_ID ? NULL : &observations->by_pair.items[id];
		matches[i] = (Observation){VERDICT_COUNT, UNKNOWN, UNKNOWN, STR("")};
		if (pair && pair->taken < pair->remarks.count)
			matches[i] = pair->remarks.items[pair->taken++];
	}
	free(key.ptr);
	return matches;
}
