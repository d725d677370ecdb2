/* Paths as text, with / between their parts. Only path_absolute looks at the file system. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include "base/str.h"

/* What precedes and follows the last slash. A bare name's folder is empty. */
Str path_folder(Str path);
Str path_base(Str path);

/* Removes FOLDER and its slash from *PATH, if it lies there. */
bool path_eat_folder(Str *path, Str folder);

/* Whether PATH is FOLDER, or lies in it. */
bool path_lies_in(Str path, Str folder);

/* These three return new strings. */

/* PATH, taken from the absolute FOLDER, without any "." or "..". */
char *path_resolve(Str folder, Str path);
/* The way from FOLDER to PATH, which are both resolved. */
char *path_relative(Str folder, Str path);
/* A file that exists, without symbolic links. */
char *path_absolute(const char *path);

#endif
