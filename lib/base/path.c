#include "base/path.h"

#include <stdlib.h>

#include "base/buf.h"

Str
path_folder(Str path)
{
	const char *slash = str_find_last(path, STR("/"));
	return slash ? str_between(path.ptr, slash) : STR("");
}

Str
path_base(Str path)
{
	const char *slash = str_find_last(path, STR("/"));
	return slash ? str_between(slash + 1, str_end(path)) : path;
}

bool
path_eat_folder(Str *path, Str folder)
{
	Str rest = *path;
	if (!str_eat(&rest, folder) || !str_eat(&rest, STR("/")))
		return false;
	*path = rest;
	return true;
}

bool
path_lies_in(Str path, Str folder)
{
	return str_equal(path, folder) || path_eat_folder(&path, folder);
}

static void
walk(Buf *here, Str path)
{
	while (path.len) {
		Str part = str_cut(&path, '/');
		if (str_equal(part, STR("..")))
			here->len = path_folder(buf_str(here)).len;
		else if (part.len && !str_equal(part, STR(".")))
			buf_printf(here, "/%.*s", STR_ARG(part));
	}
}

char *
path_resolve(Str folder, Str path)
{
	Buf here = {0};
	if (!str_starts(path, STR("/")))
		walk(&here, folder);
	walk(&here, path);
	buf_cstr(&here);
	return here.ptr;
}

char *
path_relative(Str folder, Str path)
{
	Buf way = {0};
	for (; !path_eat_folder(&path, folder) && folder.len; folder = path_folder(folder))
		buf_add(&way, STR("../"));
	buf_add(&way, path);
	buf_cstr(&way);
	return way.ptr;
}

char *
path_absolute(const char *path)
{
	char *absolute = realpath(path, NULL);
	if (!absolute)
		die_errno(path);
	return absolute;
}
