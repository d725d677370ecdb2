/* Joining what rustc says of a crate's items and macros with their source. */
#ifndef JOIN_LOCATE_H
#define JOIN_LOCATE_H

#include "base/table/reader.h"
#include "base/table/writer.h"
#include "read/source/modules.h"

/* Writes NAMES, from mmprof-dump -n, to stdout with file, line, derive, shape and shape_size. */
void locate_names(ModuleFiles *modules, const Table *names);

/* Writes `macro uses bytes file line shape` for the -Zmacro-stats among rustc's MESSAGES. */
void locate_macros(const ModuleFiles *modules, Str messages, TableWriter *out);

#endif
