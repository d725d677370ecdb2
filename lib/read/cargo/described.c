#include "read/cargo/described.h"

#include <inttypes.h>
#include <math.h>

#include "base/path.h"

enum { MAX_SECONDS = 365 * 24 * 3600 };

void
index_add(UnitIndex *index, int64_t number, Id unit, Place place)
{
	if (intern(&index->numbers, KEY_OF(number)) < index->units.count)
		die_at(place, "unit %" PRId64 " is listed twice; give one build's report at a time",
		       number);
	VEC_PUSH(index->units, unit);
}

Id
index_find(const UnitIndex *index, const Json *number)
{
	int64_t key = json_count(number);
	Id id = intern_find(&index->numbers, KEY_OF(key));
	if (id == NO_ID)
		die_at(number->place, "unit %" PRId64 " is not listed; get the whole file", key);
	return index->units.items[id];
}

Nanos
report_seconds(const Json *seconds)
{
	if (!seconds)
		return UNKNOWN;
	double real = json_real(seconds);
	if (real < 0 || real > MAX_SECONDS)
		die_at(seconds->place, "'%.*s' seconds is no time between zero and a year",
		       STR_ARG(seconds->text));
	return llround(real * NANOS_PER_SECOND);
}

/* "NAME VERSION (SOURCE)" up to cargo 1.76; then "SOURCE#NAME@VERSION", or ".../NAME#VERSION". */
static void
read_package_id(CargoUnit *unit, Str id)
{
	unit->member = str_find(id, STR("path+file:")) != NULL; /* as near as an id says */
	const char *hash = str_ends(id, STR(")")) ? NULL : str_find_last(id, STR("#"));
	if (!hash) {
		unit->package = str_cut(&id, ' ');
		unit->version = str_cut(&id, ' ');
		return;
	}
	Str source = str_between(id.ptr, hash);
	unit->version = str_between(hash + 1, str_end(id));
	unit->package = str_find(unit->version, STR("@")) ? str_cut(&unit->version, '@')
	                                                  : path_base(str_cut(&source, '?'));
}

/* A library's kinds are its crate types. */
Str
report_role(const Json *target)
{
	Str kind = json_text(json_elements(json_need(target, "kind")));
	bool is_library = str_ends(kind, STR("lib")) || str_equal(kind, STR("proc-macro"));
	return is_library ? STR("lib") : kind;
}

static UnitKind
kind_of(Str role, Str mode)
{
	if (str_equal(mode, STR("run-custom-build")))
		return UNIT_RUN;
	if (str_starts(mode, STR("check")) || str_starts(mode, STR("doc")))
		return UNIT_CHECK;
	if (str_equal(role, STR("build-script")) || str_equal(role, STR("custom-build")))
		return UNIT_BUILD_SCRIPT;
	if (str_equal(mode, STR("test")) || str_equal(mode, STR("bench")) ||
	    str_equal(role, STR("test")) || str_equal(role, STR("bench")))
		return UNIT_TEST;
	return str_equal(role, STR("lib")) ? UNIT_LIB : UNIT_BIN;
}

Id
report_add_unit(CargoBuild *build, Str package_id, Str role, Str target, Str mode)
{
	if (str_equal(mode, STR("doctest")))
		return NO_ID;
	CargoUnit *unit = cargo_add_unit(build);
	read_package_id(unit, package_id);
	unit->role = role;
	unit->target = target;
	unit->kind = kind_of(role, mode);
	unit->is_test = str_ends(mode, STR("test"));
	return (Id)build->units.count - 1;
}

void
report_link(CargoBuild *build, Id unit, Id dep)
{
	if (unit == NO_ID || dep == NO_ID)
		return;
	const CargoUnit *other = &build->units.items[dep];
	if (!str_is_listed(other->role, "bin test") ||
	    !str_equal(other->package, build->units.items[unit].package))
		VEC_PUSH(build->units.items[unit].deps, dep);
}
