#include "read/cargo/depinfo.h"

#include "base/file.h"

static char *
unescape_spaces(Str name)
{
	Buf file = {0};
	for (; name.len; name = str_skip(name, 1))
		if (!str_starts(name, STR("\\ ")))
			buf_add_char(&file, name.ptr[0]);
	buf_cstr(&file);
	return file.ptr;
}

/* After the rules for the outputs, each input has an empty rule on a line of its own. */
Words
depinfo_files(const char *path)
{
	Words files = {0};
	LineReader lines = lines_open(path);
	for (Str line; lines_next(&lines, &line);)
		if (!str_starts(line, STR("# ")) && str_eat_end(&line, STR(":")))
			VEC_PUSH(files, unescape_spaces(line));
	lines_close(&lines);
	return files;
}

bool
depinfo_has_variable(const char *path, const char *variable)
{
	bool found = false;
	LineReader lines = lines_open(path);
	for (Str line; lines_next(&lines, &line);)
		found |=
		    str_eat(&line, STR("# env-dep:")) && str_equal(str_cut(&line, '='), str_from(variable));
	lines_close(&lines);
	return found;
}
