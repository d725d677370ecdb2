#include "read/cargo/kind.h"

const char *const unit_kind_names[UNIT_KIND_COUNT] = {"lib",        "check", "bin",          "test",
                                                      "proc-macro", "dylib", "build-script", "run"};

bool
is_crate_name_of(Str crate, Str name)
{
	for (size_t i = 0; i < crate.len && i < name.len; i++)
		if (crate.ptr[i] != (name.ptr[i] == '-' ? '_' : name.ptr[i]))
			return false;
	return crate.len == name.len;
}
