/* Which item needs which, from the queries that each item's own queries run or find cached. */
#ifndef PROFILE_REFERENCES_H
#define PROFILE_REFERENCES_H

#include "base/table/writer.h"
#include "read/profile/profile.h"

#define REFERENCE_COLUMNS "from,to,edge_kind"

/* Writes REFERENCE_COLUMNS for each, sorted, after UNIT if that is not empty. */
void put_references(Profile *profile, Str unit, TableWriter *out);

/* The same, and then the number of the far crate if another has its name; see keys_number_crates.
 */
void put_numbered_references(Profile *profile, Str unit, TableWriter *out);

#endif
