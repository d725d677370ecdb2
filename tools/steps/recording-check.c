#include "base/cli.h"
#include "load/contents.h"
#include "load/recording.h"

static const char usage[] =
    "recording-check [-w] DIR [TABLE...]\n"
    "Refuse a recording of a later format, or in which one of the TABLEs is damaged.\n"
    "  -w  instead, write the list of its contents that this goes by\n";

int
main(int argc, char **argv)
{
	cli_start(argc, argv, usage);
	bool writes = cli_option("w") != 0;
	const char *folder = cli_operand("DIR");
	program_name = "cratetime";
	if (writes) {
		contents_write(folder);
		return 0;
	}
	const Recording *recording = recording_open_folder(folder);
	for (int i = optind; i < argc; i++)
		contents_check(folder, &recording->contents, argv[i]);
	return 0;
}
