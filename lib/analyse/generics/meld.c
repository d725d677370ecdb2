#include "analyse/generics/meld.h"

#include <stdlib.h>

/* A meld is worth a change to the source if it saves both of these. */
#define WORTHWHILE_SHARE 0.01
#define WORTHWHILE_TIME ((Nanos)50 * NANOS_PER_MS)

/* Typical of unoptimised x86-64 code. */
#define BYTES_PER_INSTRUCTION 5

/* The instances of one generic, in one unit, that have one hash. */
typedef struct {
	Id unit, generic;
	int64_t instances, instructions; /* the latter of one instance */
	int64_t bytes, largest_bytes;
} Twins;

typedef struct {
	Str def;
	int64_t instances, spare, spare_instructions, bytes;
	Nanos time;
} MeldSaving;

typedef struct {
	const MeldRequest *request;
	Interner units, generics, instances, bodies;
	VEC(int64_t) unit_sizes; /* in instructions */
	VEC(Twins) twins;        /* by body */
	Buf key;
} Melds;

typedef struct {
	Column unit, function, def, instructions, hash;
} MeldColumns;

static Str
scoped_key(Buf *key, Id unit, Id generic, Str name)
{
	key->len = 0;
	buf_add(key, KEY_OF(unit));
	buf_add(key, KEY_OF(generic));
	buf_add(key, name);
	return buf_str(key);
}

/* A function that the sizes lack was inlined everywhere, or dropped. */
static int64_t
bytes_of(const CodeSizes *sizes, Str symbol, int64_t instructions)
{
	if (!sizes)
		return instructions * BYTES_PER_INSTRUCTION;
	Id id = intern_find(&sizes->symbols, symbol);
	return id == NO_ID ? 0 : sizes->bytes.items[id];
}

static void
add_function(Melds *melds, const Row *row, MeldColumns columns)
{
	int64_t instructions = row_count(row, columns.instructions);
	if (instructions == UNKNOWN || instructions > INT32_MAX)
		row_refuse(row, columns.instructions, "is not a count below 2 billion");
	Id unit = intern(&melds->units, row_text(row, columns.unit));
	if (unit == melds->unit_sizes.count)
		VEC_PUSH(melds->unit_sizes, 0);
	melds->unit_sizes.items[unit] += instructions;

	Id generic = intern(&melds->generics, row_name(row, columns.def));
	Str symbol = row_name(row, columns.function);
	size_t known = intern_count(&melds->instances);
	if (intern(&melds->instances, scoped_key(&melds->key, unit, generic, symbol)) < known)
		return; /* another CGU's copy of one instance */
	Id body =
	    intern(&melds->bodies, scoped_key(&melds->key, unit, generic, row_name(row, columns.hash)));
	if (body == melds->twins.count)
		VEC_PUSH(melds->twins, (Twins){.unit = unit, .generic = generic});
	Twins *twins = &melds->twins.items[body];
	int64_t bytes = bytes_of(melds->request->sizes, symbol, instructions);
	twins->instances++;
	twins->instructions = instructions;
	twins->bytes += bytes;
	twins->largest_bytes = MAX(twins->largest_bytes, bytes);
}

static Nanos
time_of(const Melds *melds, Id unit, int64_t instructions)
{
	if (!melds->request->times)
		return 0;
	Nanos time = backend_time(melds->request->times, intern_key(&melds->units, unit));
	return time_share(time, instructions, melds->unit_sizes.items[unit]);
}

static void
add_saving(MeldSaving *saving, const Melds *melds, const Twins *twins)
{
	int64_t spare_instructions = (twins->instances - 1) * twins->instructions;
	saving->instances += twins->instances;
	saving->spare += twins->instances - 1;
	saving->spare_instructions += spare_instructions;
	saving->bytes += twins->bytes - twins->largest_bytes;
	saving->time += time_of(melds, twins->unit, spare_instructions);
}

/* What a saving's share is of: all the time, or all the instructions if times are unknown. */
static double
whole_work(const Melds *melds)
{
	double whole = 0;
	for (Id unit = 0; unit < melds->unit_sizes.count; unit++) {
		int64_t size = melds->unit_sizes.items[unit];
		whole += (double)(melds->request->times ? time_of(melds, unit, size) : size);
	}
	return whole;
}

static void
put_saving(TableWriter *out, const MeldSaving *saving, bool is_timed, double whole)
{
	double share =
	    whole > 0 ? (double)(is_timed ? saving->time : saving->spare_instructions) / whole : 0;
	bool is_worthwhile =
	    share >= WORTHWHILE_SHARE && (!is_timed || saving->time >= WORTHWHILE_TIME);
	put_count(out, saving->instances);
	put_count(out, saving->spare);
	put_count(out, saving->spare_instructions);
	put_time(out, is_timed ? saving->time : UNKNOWN);
	put_count(out, saving->bytes);
	put_real(out, share);
	put_field(out, is_worthwhile ? STR("yes") : STR("no"));
	end_row(out);
}

static int
by_time(const void *left, const void *right)
{
	const MeldSaving *a = left;
	const MeldSaving *b = right;
	if (a->time != b->time)
		return COMPARE(b->time, a->time);
	if (a->spare_instructions != b->spare_instructions)
		return COMPARE(b->spare_instructions, a->spare_instructions);
	return str_compare(a->def, b->def);
}

static void
put_savings(const Melds *melds, TableWriter *out)
{
	bool total = melds->request->total;
	size_t count = total ? 1 : intern_count(&melds->generics);
	MeldSaving *savings = xcalloc(count, sizeof *savings);
	for (size_t i = 0; i < melds->twins.count; i++) {
		const Twins *twins = &melds->twins.items[i];
		MeldSaving *saving = &savings[total ? 0 : twins->generic];
		saving->def = intern_key(&melds->generics, twins->generic);
		add_saving(saving, melds, twins);
	}
	sort(savings, count, sizeof *savings, by_time);

	double whole = whole_work(melds);
	if (!total)
		put_field(out, STR("def"));
	put_header(out, "instances,spare,spare_instructions,saves_ms,saves_bytes,share,worthwhile");
	for (size_t i = 0; i < count; i++) {
		if (!total && savings[i].spare)
			put_field(out, savings[i].def);
		if (total || savings[i].spare)
			put_saving(out, &savings[i], melds->request->times != NULL, whole);
	}
	free(savings);
}

static Melds
read_melds(TableReader *functions, const MeldRequest *request)
{
	const Header *header = &functions->header;
	MeldColumns columns = {header_find(header, STR("unit")), header_need(header, STR("function")),
	                       header_need(header, STR("def")),
	                       header_need(header, STR("instructions")),
	                       header_need(header, STR("hash"))};
	Melds melds = {.request = request};
	for (const Row *row; (row = table_next(functions));)
		add_function(&melds, row, columns);
	return melds;
}

void
write_melds(TableReader *functions, const MeldRequest *request, TableWriter *out)
{
	Melds melds = read_melds(functions, request);
	if (request->times && intern_count(&melds.units) > 1 && !has_units(request->times))
		die("%s: it needs a unit column, as the functions are of several", request->times->file);
	put_savings(&melds, out);
}

int64_t
count_spare(TableReader *functions, Str def)
{
	const MeldRequest untimed = {0};
	Melds melds = read_melds(functions, &untimed);
	Id generic = intern_find(&melds.generics, def);
	MeldSaving saving = {0};
	for (size_t i = 0; i < melds.twins.count; i++)
		if (melds.twins.items[i].generic == generic)
			add_saving(&saving, &melds, &melds.twins.items[i]);
	return saving.spare;
}
