#include "read/ir/backend_time.h"

#include <math.h>

#include "base/table/reader.h"

BackendTimes
backend_times_load(const char *path)
{
	BackendTimes times = {.file = file_name(path)};
	TableReader *input = table_open(one_path(path), "backend_ms");
	Column units = header_find(&input->header, STR("unit"));
	Column backend = header_need(&input->header, STR("backend_ms"));
	Nanos total = 0;
	for (const Row *row; (row = table_next(input));) {
		Id unit = intern(&times.units, row_text(row, units));
		if (unit == times.sums.count)
			VEC_PUSH(times.sums, 0);
		times.sums.items[unit] += row_summand(row, backend, &total);
	}
	return times;
}

bool
has_units(const BackendTimes *times)
{
	return times->sums.count != 1 || intern_key(&times->units, 0).len > 0;
}

Nanos
backend_time(const BackendTimes *times, Str unit)
{
	Id id = intern_find(&times->units, unit);
	if (!has_units(times) || (times->sums.count == 1 && !unit.len))
		id = 0;
	if (id == NO_ID && unit.len)
		die("%s: no times for unit '%.*s'; is it from another build?", times->file, STR_ARG(unit));
	if (id == NO_ID)
		die("%s: it has times for %zu units; name the IR's with '-u'", times->file,
		    times->sums.count);
	return times->sums.items[id];
}

Nanos
time_share(Nanos time, int64_t part, int64_t whole)
{
	double share = whole > 0 ? (double)time * (double)part / (double)whole : 0;
	return time == UNKNOWN || fabs(share) > (double)MAX_TOTAL_TIME ? UNKNOWN : llround(share);
}
