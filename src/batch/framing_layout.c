/* Tells from brackets and indentation where a value ends.
 *
 * In a stream of values, a record ends with the line on which its brackets close. If they never do,
 * it ends at its fallback, which the layout gives:
 *
 *     {"a": [1,        among one-line values, a broken line fails alone
 *     {"a": [2]}
 *     {                a pretty-printed one runs up to the next bracket that opens at its margin,
 *       "a": [         so that no part of it is taken for a record
 *         {"b": 3}
 *     {
 */
#include "batch/framing_layout.h"

/* Whether a value's first two lines show a document, even one with no indentation: a lone
 * bracket before what is no array, or a line that opens with a member. */
static bool spreads_over_lines(const Brackets *first_line, char second_opens) {
    return (first_line->last == '[' && first_line->depth == 1 && second_opens != '[') ||
           ((first_line->last == '{' || first_line->last == ',') && second_opens == '"');
}

void layout_take_second_line(OpenRecord *open, const Line *line) {
    open->is_indented = line->indent > open->margin;
    open->is_spread = spreads_over_lines(&open->brackets, line->first);
}

/* Whether a value that began like a broken line has shown itself to be a document. No record is a
 * whole element and a comma, and none opens with a member or a closing bracket. */
static bool proves_spread(const OpenRecord *open, const Line *line) {
    bool follows_element = open->brackets.last == ',' && open->brackets.depth <= open->depth_before;
    bool is_flat =
        !open->is_indented && open->indent <= open->margin && line->indent <= open->margin;
    return open->line_count > 1 && !open->is_broken && is_flat &&
           (follows_element || !is_opener(line->first));
}

void layout_weigh_line(Framer *framer, const Line *line) {
    OpenRecord *open = &framer->open;
    open->is_broken |= !brackets_continue_with(&open->brackets, line->first);
    if (proves_spread(open, line)) {
        open->is_spread = true;
        open->has_fallback = false;
    }
    bool is_one_liner = !open->is_indented && !open->is_spread && !framer->is_of_documents;
    bool opens_at_margin = is_opener(line->first) && line->indent <= open->margin;
    bool is_margin_telling =
        open->is_indented || (framer->is_indented && !open->is_spread) || open->is_broken;
    bool may_be_next = is_one_liner || (opens_at_margin && is_margin_telling);
    if (may_be_next && !open->has_fallback) {
        open->fallback = open->content_end;
        open->has_fallback = true;
    }
}

bool layout_value_has_ended(const OpenRecord *open) {
    if (open->line_count == 0 || open->is_within_line) {
        return false;
    }
    /* After a fault the count of brackets may be off, so the layout has to agree. */
    return !open->is_container ||
           (open->brackets.is_closed && (!open->is_broken || open->indent <= open->margin));
}
