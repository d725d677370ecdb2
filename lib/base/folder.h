/* Listing and making folders, with failure fatal. */
#ifndef BASE_FOLDER_H
#define BASE_FOLDER_H

#include <sys/types.h>

#include "base/words.h"

enum { PRIVATE_FOLDER = 0700, USUAL_FOLDER = 0777 };

/* The paths of all that FOLDER holds, in order. */
Words folder_list(const char *folder);
Words folder_list_ending(const char *folder, Str suffix);

/* It may exist already. */
void folder_make(const char *path, mode_t mode);

bool is_folder(const char *path);

#endif
