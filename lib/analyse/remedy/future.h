#ifndef REMEDY_FUTURE_H
#define REMEDY_FUTURE_H

/* A recorded build after the changes in some rows of a table of remedies. */

#include "load/recording.h"

typedef VEC(const Row *) RowList;

/* Units that were added come after the recorded ones. Free it with future_free. */
typedef struct {
	Build build;
	Setup setup;
	IdList origins; /* by unit: the recorded one whose code it has, or itself */
} Future;

/* A row that names no unit, or an unknown change, is fatal. */
Future future_with(const Recording *recording, RowList rows);
void future_free(Future *future);

#endif
