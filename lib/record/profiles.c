#include "record/profiles.h"

#include <unistd.h>

#include "read/profile/container.h"
#include "record/capture.h"
#include "record/process.h"

Words
profiles_find(const char *folder)
{
	return folder_list_ending(folder, STR(".mm_profdata"));
}

/* Opening a bad profile is fatal, so a child tries. */
bool
profiles_are_whole(const char *folder)
{
	Words profiles = profiles_find(folder);
	pid_t child = fork();
	if (child < 0)
		die_errno("fork");
	if (child)
		return process_wait(child) == 0;
	close(STDERR_FILENO);
	for (size_t i = 0; i < profiles.count; i++)
		container_open(profiles.items[i]);
	_exit(0);
}

void
profiles_drop(const char *folder)
{
	Words profiles = profiles_find(folder);
	for (size_t i = 0; i < profiles.count; i++)
		unlink(profiles.items[i]);
}
