#ifndef RECORD_REQUESTS_H
#define RECORD_REQUESTS_H

/* A recording's features.tsv: who asked for each feature that is on, and each optional dependency.
 */

#include "base/table/writer.h"
#include "record/work.h"

void put_requests(const WorkFolder *work, TableWriter *out);

#endif
