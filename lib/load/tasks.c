#include "load/tasks.h"

#include <stdlib.h>

#include "base/choice.h"
#include "load/codebase.h"
#include "predict/schedule/units.h"

static void
read_tasks(TaskTimes *tasks, Recording *recording, TableReader *table)
{
	const Codebase *codebase = codebase_of(recording);
	Column unit = header_need(&table->header, STR("unit"));
	Column symbol = header_need(&table->header, STR("symbol"));
	Column task = header_need(&table->header, STR("task"));
	Column subject = header_need(&table->header, STR("subject"));
	Column time = header_need(&table->header, STR("frontend_ms"));
	Column shared = header_find(&table->header, STR("shared_ms"));
	Nanos total = 0;
	for (const Row *row; (row = table_next(table));) {
		Id id = unit_of_row(&recording->build, row, unit);
		Nanos spent = row_summand(row, time, &total);
		VEC_PUSH(tasks->rows,
		         (TaskTime){id, find_symbol(codebase, id, row->fields[symbol]),
		                    intern(&tasks->subjects, row->fields[subject]),
		                    (uint8_t)find_choice(row->fields[task], TASK_TEXTS, TASK_COUNT),
		                    row_time(row, shared) > spent / 2,
		                    recorded_time(recording, id, spent)});
	}
}

const TaskTimes *
tasks_of(Recording *recording)
{
	if (recording->tasks)
		return recording->tasks;
	TaskTimes *tasks = recording->tasks = xcalloc(1, sizeof *tasks);
	intern(&tasks->subjects, STR(""));
	TableReader *table =
	    recording_table(recording, "tasks.tsv", "unit,symbol,task,subject,frontend_ms");
	if (table)
		read_tasks(tasks, recording, table);
	Id *units = xcalloc(tasks->rows.count, sizeof *units);
	for (size_t i = 0; i < tasks->rows.count; i++)
		units[i] = tasks->rows.items[i].unit;
	tasks->of_unit = graph_group(units, tasks->rows.count, recording->build.units.count);
	free(units);
	return tasks;
}
