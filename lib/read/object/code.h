/* The functions and statics that one crate compiled, from its object files, as tables. */
#ifndef OBJECT_CODE_H
#define OBJECT_CODE_H

#include "base/table/writer.h"
#include "read/object/object.h"

#define CODE_COLUMNS "item_kind,item,def,defpath,cgu,bytes,size,exported,crates,data_bytes,id,needs"

/* Writes CODE_COLUMNS for each, after UNIT if that is not empty. Only codegen units are read. */
void put_code(ObjectFiles objects, Str unit, TableWriter *out);

#endif
