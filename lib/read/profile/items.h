/*
 * The crate's modules and items. A profile holds no list of them: an item's kind shows in the
 * queries that ran on it, and an impl's header in the queries that checked it.
 */
#ifndef PROFILE_ITEMS_H
#define PROFILE_ITEMS_H

#include "base/table/writer.h"
#include "read/profile/profile.h"

#define ITEM_COLUMNS "path,symbol_kind,name,self_type,trait,members,anchors"

/* Writes ITEM_COLUMNS for each, by path, after UNIT if that is not empty. */
void put_items(Profile *profile, Str unit, TableWriter *out);

#endif
