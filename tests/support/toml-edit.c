/* For the tests: edits a TOML file as the patches do, and prints the result. */
#include "base/choice.h"
#include "base/cli.h"
#include "base/toml_edit.h"

static const char usage[] = "toml-edit [-e ACTION:KEY[:VALUE]]... [FILE]\n";

static Str
edited(Str text, Str order)
{
	enum { SET, DOTTED, UNSET, PRUNE, INCLUDE, EXCLUDE };
	static const char *const actions[] = {"set", "dotted", "unset", "prune", "include", "exclude"};
	size_t action = find_choice(str_cut(&order, ':'), actions, COUNT_OF(actions));
	TomlPath path = toml_path(str_cut(&order, ':'));
	path.in_header = action == DOTTED ? 1 : path.in_header;
	switch (action) {
	case SET:
	case DOTTED:
		return toml_set(text, path, order);
	case UNSET:
		return toml_unset(text, path);
	case PRUNE:
		return toml_prune(text, path, 0);
	case INCLUDE:
		return toml_include(text, path, order);
	case EXCLUDE:
		return toml_exclude(text, path, order);
	default:
		cli_misuse("unknown action");
	}
}

int
main(int argc, char **argv)
{
	StrList orders = {0};
	cli_start(argc, argv, usage);
	while (cli_option("e:"))
		VEC_PUSH(orders, str_from(optarg));
	const char *path = cli_inputs().items[0];
	Str text = file_map(path);
	toml_parse(text, file_name(path));
	for (size_t i = 0; i < orders.count; i++)
		text = edited(text, orders.items[i]);
	file_write(STDOUT_FILENO, "stdout", text);
	return 0;
}
