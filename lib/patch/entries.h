/* The places in a workspace's manifests where a dependency is asked for. */
#ifndef PATCH_ENTRIES_H
#define PATCH_ENTRIES_H

#include "patch/draft.h"

typedef struct {
	const char *file;
	TomlPath path;
} Entry;

/* Where the member of MANIFEST names DEPENDENCY. */
Entry own_entry(const Manifest *manifest, const Dependency *dependency);
/* Where its version and its default features are set: there, or among the workspace's. */
Entry origin_entry(const Draft *draft, const Manifest *manifest, const Dependency *dependency);

/* What is written under KEY in ENTRY; null if nothing is. */
const Toml *entry_get(Entry entry, const char *key);

/* These change one key of ENTRY, turning a bare version into a table and back as needed. */
void entry_set(Draft *draft, Entry entry, const char *key, Str value);
void entry_add_feature(Draft *draft, Entry entry, Str feature);
void entry_drop_feature(Draft *draft, Entry entry, Str feature);

/* PACKAGE's library in the plan, which a member depends on if any does; null if there is none. */
const CargoUnit *planned_library(const Draft *draft, Str package);

#endif
