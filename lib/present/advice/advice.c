#include "present/advice/advice.h"

#include <stdlib.h>

#include "predict/schedule/simulate.h"

/* Two runs of one build differ by more than either of these. */
enum { LEAST_SAVING = 250 * NANOS_PER_MS, LEAST_PERCENT = 2 };

static void
read_tasks(Advisor *advisor)
{
	Table table = table_load_in(advisor->workspace->folder, "tasks.tsv",
	                            "unit,symbol,task,subject,frontend_ms");
	if (!table.header)
		return;
	Column unit = header_need(table.header, STR("unit"));
	Column symbol = header_need(table.header, STR("symbol"));
	Column task = header_need(table.header, STR("task"));
	Column subject = header_need(table.header, STR("subject"));
	Column time = header_need(table.header, STR("frontend_ms"));
	Nanos total = 0;
	for (const Row *row = table.rows.items; row < table.rows.items + table.rows.count; row++)
		VEC_PUSH(advisor->tasks, (TaskTime){unit_of_row(&advisor->workspace->build, row, unit),
		                                    row_name(row, symbol), row->fields[task],
		                                    row->fields[subject], row_summand(row, time, &total)});
}

Advisor
advisor_open(const Workspace *workspace)
{
	Advisor advisor = {.workspace = workspace};
	advisor.wall = simulate_once(&workspace->build, &(Setup){.jobs = workspace->jobs});
	advisor.least = MAX(LEAST_SAVING, advisor.wall / 100 * LEAST_PERCENT);
	read_tasks(&advisor);
	return advisor;
}

Advice *
propose(Advisor *advisor, Remedy remedy, Id unit)
{
	Nanos least = advisor->least;
	VEC_PUSH(advisor->list, (Advice){.remedy = remedy, .unit = unit, .least = least});
	return &VEC_LAST(advisor->list);
}

void
add_shell_word(Buf *command, const char *prefix, Str text)
{
	bool is_plain = true;
	for (size_t i = 0; i < text.len; i++)
		is_plain &= is_word(text.ptr[i]) || strchr("/.-:=+@,", text.ptr[i]);
	buf_printf(command, " %s%s", prefix, is_plain ? "" : "'");
	for (size_t i = 0; i < text.len; i++)
		buf_add(command, text.ptr[i] == '\'' ? STR("'\\''") : (Str){text.ptr + i, 1});
	buf_add(command, is_plain ? STR("") : STR("'"));
}

void
add_table_path(Buf *command, const Advisor *advisor, const char *name)
{
	add_shell_word(command, "", str_from(advisor->workspace->folder));
	buf_printf(command, "%s%s", *name ? "/" : "", name);
}
