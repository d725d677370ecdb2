#ifndef READ_CARGO_MANIFEST_H
#define READ_CARGO_MANIFEST_H

/*
 * What a Cargo.toml asks of its dependencies. Cargo would tell that too, but only after it had
 * downloaded every package of every platform.
 */

#include "base/toml.h"

typedef enum { DEPENDENCY_NORMAL, DEPENDENCY_DEV, DEPENDENCY_BUILD } DependencyKind;

typedef struct {
	Str name;    /* its key, which is how features and code call it */
	Str package; /* the same, unless it is renamed */
	DependencyKind kind;
	Str platform; /* of a [target.PLATFORM.dependencies]; else empty */
	Str table;    /* such as dev-dependencies, as it is spelled */
	bool is_optional, has_defaults;
	StrList features;
	const Toml *entry;
	const Toml *inherited; /* the workspace's entry, or null */
} Dependency;

typedef struct {
	const char *path;
	Str text;
	const Toml *document;
	VEC(Dependency) dependencies;
} Manifest;

/* That of the package in FOLDER, an absolute path. */
Manifest manifest_read(Str folder);

#endif
