/*
 * Which file each module of a crate is in. A profile has no source positions, so the mod
 * declarations are followed from the crate's root, to those files that rustc's dep-info says it
 * read.
 */
#ifndef SOURCE_MODULES_H
#define SOURCE_MODULES_H

#include "base/intern.h"
#include "base/words.h"
#include "read/source/items.h"

typedef struct {
	/* All is private. */
	const char *folder;
	Interner real_paths; /* of the files that rustc read */
	VEC(struct SourceFile) files;
	Interner modules; /* by path, without the crate */
	VEC(struct DeclaredModule) homes;
	Interner items; /* likewise */
	VEC(struct DeclaredItem) declared;
	Interner taken_impls;
	bool has_unplaced_source; /* a Rust file that was read, but is no module that we found */
	Interner unplaced_words;
} ModuleFiles;

/*
 * FILES are as the dep-info lists them, the root first, relative to FOLDER unless they are
 * absolute.
 */
ModuleFiles modules_locate(const char *folder, Words files);

/*
 * The file of the module or item with this DefPath, relative to the folder. Empty if in any doubt.
 * WORD is one that the item's source must hold, such as its name, or is empty.
 */
Str modules_file_of(const ModuleFiles *modules, Str path, bool is_module, Str word);

/* The line is 0 if the item is not written out in the source. */
typedef struct {
	Str file;
	SourceItem item;
} Located;

/* PATH is a DefPath, or a macro's name with its exclamation mark. */
Located modules_find_item(const ModuleFiles *modules, Str path);
/* Each call gives the next impl of that header in the module, in the order of the source. */
Located modules_next_impl(ModuleFiles *modules, Str module, ImplNames names);

#endif
