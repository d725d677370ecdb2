/* Why an instance is compiled: a shortest chain of calls from some of the crate's own code. */
#ifndef NEEDS_INSTANCE_CHAIN_H
#define NEEDS_INSTANCE_CHAIN_H

#include "base/table/writer.h"
#include "load/codebase.h"

/*
 * Writes CHAIN_COLUMNS, as put_chain does. TO is an instance, or a generic by its whole or its
 * spoken name. Returns false, having written nothing, if the recording has no such.
 */
bool put_instance_chain(const Codebase *codebase, Str from, Str to, TableWriter *out);

#endif
