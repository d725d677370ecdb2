#include "base/cli.h"
#include "record/cargo.h"
#include "record/copy/copy.h"

static const char usage[] =
    "workspace-copy (-w WORK | -r WORK | -t) [-- CARGO_ARGS]\n"
    "Copy a workspace's sources, so that rustc-wrap builds without touching them.\n"
    "  -w WORK  make a private copy for this new work folder, and print where its root is\n"
    "  -r WORK  remove the copy\n"
    "  -t       only print the workspace's own target folder\n";

static void
print_path(const char *prefix, const Json *metadata, const char *key)
{
	Str path = json_text(json_need(metadata, key));
	file_write(STDOUT_FILENO, "stdout", str_from(format_text("%s%.*s\n", prefix, STR_ARG(path))));
}

int
main(int argc, char **argv)
{
	int mode = 0;
	const char *work = NULL;
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("w:r:t"));) {
		mode = mode ? '?' : option;
		work = optarg;
	}
	if (!mode || mode == '?')
		cli_misuse("give one of '-w', '-r' and '-t'");
	if (mode == 'r') {
		cli_end();
		copy_remove(work);
		return 0;
	}
	Words arguments = {0};
	words_add(&arguments, (const char *const *)argv + optind);
	CargoCommand command = cargo_command(arguments);
	const Json *metadata = cargo_metadata(&command, NULL);
	if (mode == 't') {
		print_path("", metadata, "target_directory");
		return 0;
	}
	copy_make(work, metadata, command.manifest);
	print_path(copy_tree_of(work), metadata, "workspace_root");
	return 0;
}
