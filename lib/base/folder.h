/* Listing and making folders, with failure fatal. */
#ifndef BASE_FOLDER_H
#define BASE_FOLDER_H

#include <stdint.h>
#include <sys/types.h>

#include "base/words.h"

enum { PRIVATE_FOLDER = 0700, USUAL_FOLDER = 0777 };

/* The paths of what FOLDER holds, in order, but for names that start with a dot. */
Words folder_list(const char *folder);
Words folder_list_ending(const char *folder, Str suffix);
/* The same with those names. A folder that cannot be read has none. */
Words folder_list_all(const char *folder);

/* Removes PATH with all that it holds, if it exists. Links are not followed. */
void folder_remove(const char *path);
/* Of the file system that holds PATH, in bytes. */
uint64_t folder_free_space(const char *path);

/* It may exist already. */
void folder_make(const char *path, mode_t mode);

bool is_folder(const char *path);
bool has_file(const char *folder, const char *name);

#endif
