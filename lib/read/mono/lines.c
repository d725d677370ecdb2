#include "read/mono/lines.h"

static _Noreturn void
refuse(Place place, const char *lacks)
{
	die_at(place,
	       "the MONO_ITEM line lacks %s; it was cut off or mixed with other output, "
	       "so capture each rustc's stdout on its own",
	       lacks);
}

/* Most lines have no shim, and the last byte tells so for nearly all of those. */
static Str
cut_shim(Str *item)
{
	bool may_be_shim = str_ends(*item, STR(")")) || str_ends(*item, STR("shim"));
	const char *mark = may_be_shim ? str_find(*item, STR(" - shim")) : NULL;
	if (!mark)
		return STR("");
	Str shim = str_between(mark + strlen(" - "), str_end(*item));
	*item = str_between(item->ptr, mark);
	return shim;
}

bool
mono_read_line(Str line, Place place, MonoLine *mono)
{
	str_eat(&line, BYTE_ORDER_MARK);
	if (!str_eat(&line, STR("MONO_ITEM ")))
		return false;
	const char *mark = str_find_last(line, STR(" @@"));
	if (!mark)
		refuse(place, "its '@@'");
	mono->placements = str_trim(str_between(mark + strlen(" @@"), str_end(line)));
	mono->item = str_between(line.ptr, mark);
	mono->kind = str_cut(&mono->item, ' ');
	mono->shim = cut_shim(&mono->item);
	return true;
}

void
mono_next_placement(MonoLine *mono, Place place, Str *cgu, Str *linkage)
{
	*linkage = str_cut(&mono->placements, ' ');
	*cgu = str_cut(linkage, '[');
	if (!str_eat_end(linkage, STR("]")))
		refuse(place, "the linkage after a CGU");
}
