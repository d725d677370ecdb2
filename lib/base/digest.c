#include "base/digest.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

uint64_t
stable_hash(uint64_t hash, Str bytes)
{
	for (size_t i = 0; i < bytes.len; i++)
		hash = (hash ^ (unsigned char)bytes.ptr[i]) * 0x100000001b3U;
	return hash;
}

Digest
file_digest(const char *path)
{
	Digest digest = {""};
	struct stat status;
	if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || access(path, R_OK) != 0)
		return digest;
	Str bytes = file_map(path);
	snprintf(digest.text, sizeof digest.text, "h%016" PRIx64, stable_hash(FNV_START, bytes));
	file_unmap(bytes);
	return digest;
}
