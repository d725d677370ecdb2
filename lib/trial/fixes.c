#include "trial/fixes.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/folder.h"
#include "base/text/human.h"
#include "base/text/layout.h"
#include "record/store.h"

#define FIXES_COLUMNS "remedy,advice,risk,patch,saves_ms,low_ms,high_ms,edit_saves_ms,basis"

enum { MESSAGE_WIDTH = 72 };

static const char *
patch_name(const Candidate *candidate)
{
	char *words = format_text("%s", candidate->recipe.patch);
	for (char *at = words; *at; at++)
		*at = (char)(is_word(*at) ? *at : '-');
	return format_text("%s%02zu-%s.patch", candidate->recipe.needs_review ? "review/" : "",
	                   candidate->number, words);
}

/* Each of the notes is indented, so that git takes none of a dependency's words for a part of the
 * diff. */
static void
add_message(Buf *out, const Lab *lab, const Candidate *candidate)
{
	const Measurement *result = &candidate->measurement;
	LayoutStyle style = {.width = MESSAGE_WIDTH};
	buf_printf(out, "%s\n\n", candidate->recipe.subject);
	lay_out_paragraph(
	    out,
	    str_from(format_text("This takes %s off a clean '%s' of %s; the interval is %s to %s. %s",
	                         duration_text(result->saves),
	                         command_describe(command_words(&lab->command, (Words){0})),
	                         duration_text(result->before), duration_text(result->low),
	                         duration_text(result->high), candidate->recipe.caveat)),
	    style);
	buf_add(out, candidate->notes.len ? STR("\n") : STR(""));
	style.indent = strlen("- ");
	for (Str rest = candidate->notes; rest.len;) {
		size_t start = out->len;
		lay_out_paragraph(out, str_cut(&rest, '\n'), style);
		out->ptr[start] = '-';
	}
	buf_add(out, STR("---\n"));
}

/* The copy's manifests have its path before their absolute ones, which the user's lack. */
static void
put_fix(const Lab *lab, const char *folder, const Candidate *candidate, TableWriter *out)
{
	Buf text = {0};
	add_message(&text, lab, candidate);
	buf_add(&text, text_without(candidate->diff, str_from(lab->site.tree)));
	if (candidate->recipe.needs_review)
		folder_make(format_text("%s/review", folder), USUAL_FOLDER);
	file_save(format_text("%s/%s", folder, patch_name(candidate)), buf_str(&text));
	free(text.ptr);
	put_field(out, candidate->remedy);
	put_text(out, str_from(candidate->recipe.subject));
	put_field(out, candidate->recipe.needs_review ? STR("review") : STR("safe"));
	put_field(out, str_from(patch_name(candidate)));
	put_time(out, candidate->measurement.saves);
	put_time(out, candidate->measurement.low);
	put_time(out, candidate->measurement.high);
	put_time(out, UNKNOWN);
	put_field(out, STR("simulated"));
	end_row(out);
}

static void
put_dropped(const Candidate *candidate, TableWriter *out)
{
	for (const EditGroup *piece = candidate->pieces.items;
	     piece < candidate->pieces.items + candidate->pieces.count; piece++) {
		if (candidate->number && !piece->objection)
			continue;
		put_field(out, candidate->remedy);
		put_text(out, str_from(piece_title(candidate, piece)));
		put_text(out, str_from(piece->objection ? piece->objection : "its turn did not come"));
		end_row(out);
	}
}

static TableWriter
create_table(const char *folder, const char *name, const char *columns)
{
	TableWriter out = writer_create(format_text("%s/%s", folder, name));
	put_header(&out, columns);
	return out;
}

void
publish_fixes(const Lab *lab, const char *place, Candidates all, const Measurement *together)
{
	const char *folder = draft_begin(place, FIXES_OUTPUT, getpid());
	TableWriter fixes = create_table(folder, "fixes.tsv", FIXES_COLUMNS);
	TableWriter dropped = create_table(folder, "dropped.tsv", "remedy,advice,why");
	TableWriter whole = create_table(folder, "together.tsv", MEASUREMENT_COLUMNS);
	for (const Candidate *candidate = all.items; candidate < all.items + all.count; candidate++) {
		if (candidate->number)
			put_fix(lab, folder, candidate, &fixes);
		put_dropped(candidate, &dropped);
	}
	if (together->runs)
		put_measurement(&whole, STR("all patches"), together, "measured");
	writer_close(&fixes);
	writer_close(&dropped);
	writer_close(&whole);
	draft_publish(folder, FIXES_OUTPUT);
	file_save(format_text("%s/published", lab->site.work), STR(""));
}
