#include "base/choice.h"

#include "base/buf.h"

size_t
find_choice(Str word, const char *const *names, size_t count)
{
	size_t choice = 0;
	while (choice < count && !str_equal_nocase(word, str_from(names[choice])))
		choice++;
	return choice;
}

const char *
list_choices(const char *const *names, size_t count)
{
	Buf list = {0};
	for (size_t i = 0; i < count; i++) {
		if (i)
			buf_add(&list, i + 1 < count ? STR(", ") : STR(" or "));
		buf_add(&list, str_from(names[i]));
	}
	return buf_cstr(&list);
}
