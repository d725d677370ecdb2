/* When each unit would have started without the delays that capturing it caused. */
#ifndef RECORD_TIMELINE_H
#define RECORD_TIMELINE_H

#include "record/times.h"

/*
 * Sets the starts of BUILD's units, and its wall time, from their observed MOMENTS. The clock
 * starts with the first unit, so that no download or wait for a lock is in the times. Returns that
 * moment.
 */
Nanos timeline_close_gaps(CargoBuild *build, const Moments *moments);

#endif
