#ifndef REMEDY_PRICE_H
#define REMEDY_PRICE_H

/* What each remedy in a table would save, by simulating the whole build with and without it. */

#include "base/table/writer.h"
#include "load/recording.h"

#define REMEDY_COLUMNS "remedy"
#define PRICED_COLUMNS \
	"remedy,advice,saves_ms,low_ms,high_ms,share,together_ms,unit,evidence,command,basis,footnote"

/* Two runs of a build of this WALL time differ by so much, so a smaller saving would not show. */
Nanos least_saving(Nanos wall);

/* Writes PRICED_COLUMNS for the TOP remedies, largest first and footnotes last; unless KEEPS_ALL,
 * only above noise. */
void put_prices(const Recording *recording, const Table *remedies, size_t top, bool keeps_all,
                TableWriter *out);

#endif
