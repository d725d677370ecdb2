#include <math.h>

#include "base/cli.h"
#include "base/table/filter.h"
#include "predict/model/series.h"

static const char usage[] =
    "cost-fit [-k KEYS] [-m FIT] [-r] X Y [FILE...]\n"
    "Fit the column Y as a line, a square root and a power of each comma-separated column X.\n"
    "  -k KEYS  fit each value of these columns on its own\n"
    "  -m FIT   only linear, sqrt, power, or identity, which scores X as a prediction of Y\n"
    "  -r       print the table with each row's residuals instead\n";

/* The kinds of curve from first up to, but not including, end. */
typedef struct {
	CurveKind first, end;
} Kinds;

static void
put_curve(TableWriter *out, const Curve *curve)
{
	put_field(out, str_from(curve_names[curve->kind]));
	put_count(out, (int64_t)curve->count);
	double figures[] = {curve->a, curve->b,    curve->r,          curve->r2,
	                    curve->p, curve->rmse, curve->error_share};
	for (size_t i = 0; i < COUNT_OF(figures); i++)
		put_real(out, figures[i]);
	end_row(out);
}

static void
put_curves(Series *series, TableReader *input, Kinds kinds)
{
	series_start(series, &input->header);
	for (const Row *row; (row = table_next(input));)
		series_add(series, row);
	TableWriter out = writer_stdout();
	for (size_t i = 0; i < series->keys.count; i++)
		put_field(&out, series->keys.items[i]);
	put_header(&out, "x,y,fit,n,a,b,r,r2,p,rmse,error_share");
	Id *groups = intern_sorted(&series->groups);
	for (size_t i = 0; i < intern_count(&series->groups); i++) {
		for (size_t x = 0; x < series->xs.count; x++) {
			for (CurveKind kind = kinds.first; kind < kinds.end; kind++) {
				Curve curve = series_fit(series, groups[i], x, kind);
				buf_add(&out.pending, intern_key(&series->groups, groups[i]));
				put_field(&out, series->xs.items[x]);
				put_field(&out, series->y);
				put_curve(&out, &curve);
			}
		}
	}
	writer_close(&out);
}

static Str
residual_text(Buf *text, const Curve *curve, Point point)
{
	double residual = point.y - curve_at(curve, point.x);
	text->len = 0;
	if (curve_covers(curve->kind, point) && isfinite(residual))
		buf_printf(text, "%.9g", residual);
	return buf_str(text);
}

static void
put_residuals(Series *series, Table table, Kinds kinds)
{
	series_start(series, table.header);
	for (size_t i = 0; i < table.rows.count; i++)
		series_add(series, &table.rows.items[i]);
	size_t group_count = intern_count(&series->groups);
	Curve *curves = xcalloc(group_count * CURVE_COUNT, sizeof *curves);
	Filter filter = filter_open(table.header);
	Column columns[CURVE_COUNT];
	Buf texts[CURVE_COUNT] = {0};
	for (CurveKind kind = kinds.first; kind < kinds.end; kind++) {
		columns[kind] =
		    filter_column(&filter, str_from(format_text("%s_residual", curve_names[kind])));
		for (Id group = 0; group < group_count; group++)
			curves[kind * group_count + group] = series_fit(series, group, 0, kind);
	}
	filter_put_header(&filter);
	for (size_t i = 0; i < table.rows.count; i++) {
		const Row *row = &table.rows.items[i];
		Point point;
		Id group = series_point(series, row, 0, &point) ? series_group(series, row) : NO_ID;
		filter_begin(&filter, row);
		for (CurveKind kind = kinds.first; kind < kinds.end; kind++)
			filter_set(&filter, columns[kind],
			           group == NO_ID ? STR("")
			                          : residual_text(&texts[kind],
			                                          &curves[kind * group_count + group], point));
		filter_put(&filter);
	}
	filter_close(&filter);
}

int
main(int argc, char **argv)
{
	Series series = {0};
	Kinds kinds = {CURVE_LINEAR, CURVE_IDENTITY};
	bool residuals = false;
	cli_start(argc, argv, usage);
	for (int option; (option = cli_option("k:m:r"));) {
		if (option == 'k') {
			series.keys = str_split(str_from(optarg), ',');
		} else if (option == 'm') {
			kinds.first = (CurveKind)cli_choice(curve_names, CURVE_COUNT);
			kinds.end = (CurveKind)(kinds.first + 1);
		}
		residuals |= option == 'r';
	}
	const char *xs = cli_operand("X");
	series.xs = str_split(str_from(xs), ',');
	series.y = str_from(cli_operand("Y"));
	if (!series.xs.count || !series.y.len)
		cli_misuse("X and Y must name columns");
	if (residuals && series.xs.count > 1)
		cli_misuse("option '-r' takes one column X");
	char *needed = format_text("%s,%s", xs, series.y.ptr);
	if (residuals)
		put_residuals(&series, table_load(cli_inputs(), needed), kinds);
	else
		put_curves(&series, table_open(cli_inputs(), needed), kinds);
	return 0;
}
