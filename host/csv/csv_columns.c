/* Every column gets a name of its own. A pointer to a name that the header has twice is refused,
 * since either column may be meant. */
#include "host/csv/csv_columns.h"

#include "base/table.h"
#include "text/utf8.h"
#include "json/pointer.h"
#include "json/writer.h"

enum {
    MOST_LISTED = 40,
    LONGEST_LISTED = 60, /* In characters. */
};

typedef struct {
    CsvColumn *columns;
    size_t count;
} Header;

static Text name_by_number(size_t index, Arena *arena) {
    Buffer name = buffer_make(&system_allocator);
    buffer_format(&name, "column %zu", index + 1);
    Text kept = name.failed ? NO_TEXT : arena_copy_text(arena, buffer_text(&name));
    buffer_free(&name);
    return kept;
}

static bool name_columns(Header header, const Text *cells, Arena *arena) {
    Table names = {0};
    for (size_t index = 0; index < header.count; index++) {
        CsvColumn *column = &header.columns[index];
        *column = (CsvColumn){.name = arena_copy_text(arena, text_trim(cells[index]))};
        void **first = column->name.bytes ? table_slot(&names, arena, NULL, column->name) : NULL;
        if (!first) {
            return false;
        }
        column->is_unnamed = *first || column->name.length == 0;
        if (*first) {
            ((CsvColumn *)*first)->is_repeated = column->name.length > 0;
        } else {
            *first = column;
        }
        column->name = column->is_unnamed ? name_by_number(index, arena) : column->name;
        if (!column->name.bytes) {
            return false;
        }
    }
    return true;
}

static void list_columns(Header header, bool advises_on_title, Buffer *out) {
    size_t named = 0;
    buffer_append_string(out, "; its columns are ");
    for (size_t index = 0; index < header.count; index++) {
        named += !header.columns[index].is_unnamed;
        if (index < MOST_LISTED) {
            buffer_append_string(out, index > 0 ? ", " : "");
            json_write_string(out, utf8_prefix(header.columns[index].name, LONGEST_LISTED));
        }
    }
    if (header.count > MOST_LISTED) {
        buffer_format(out, " and %zu more", header.count - MOST_LISTED);
    }
    if (advises_on_title) {
        buffer_append_string(
            out, named == 1 ? "; the first row is likely a title, so delete all above the header"
                            : " (the first row must be the header, with no title above it)");
    }
}

/* Whether the pointer's first token names a column in any case, which shows a real header. */
static bool resembles_column(Header header, Text pointer) {
    Text token;
    if (!pointer_next_token(&pointer, &token)) {
        return false;
    }
    for (size_t index = 0; index < header.count; index++) {
        if (text_equal_ignoring_case(token, header.columns[index].name)) {
            return true;
        }
    }
    return false;
}

/* False if the pointer's first token names no column, or several. */
static bool check_pointer(Header header, Text pointer, Buffer *problem) {
    Text token;
    if (!pointer_next_token(&pointer, &token) || text_is(token, "*")) {
        return true;
    }
    size_t matches = 0;
    for (size_t index = 0; index < header.count; index++) {
        const CsvColumn *column = &header.columns[index];
        matches += pointer_token_is(token, column->name) ? 1u + column->is_repeated : 0u;
    }
    if (matches != 1) {
        buffer_format(problem, "the table has %s column ", matches == 0 ? "no" : "more than one");
        json_write_string(problem, token);
    }
    return matches == 1;
}

static bool check_pointers(Header header, const CsvOptions *options, Buffer *problem) {
    const Reading *reading = &options->reading;
    if (options->needs_at && !reading->at.bytes) {
        buffer_append_string(problem, WITH_OPTION(options->limits->surface,
                                                  "this is a table, so name the column to check",
                                                  OPTION_AT_COLUMN));
        return false;
    }
    if (!check_pointer(header, reading->at, problem)) {
        return false;
    }
    /* After a star, the other pointers may lead into the element and not into the row. */
    if (text_find(reading->at, TEXT("/*")) != TEXT_NOT_FOUND) {
        return true;
    }
    const Text others[] = {reading->id, reading->context_at, reading->expected, reading->group_by,
                           reading->schema_at};
    for (size_t index = 0; index < COUNT_OF(others); index++) {
        if (!check_pointer(header, others[index], problem)) {
            return false;
        }
    }
    return true;
}

static void mark_outputs(Header header, const CsvOptions *options) {
    Text rest = options->reading.at;
    Text token;
    if (!pointer_next_token(&rest, &token)) {
        return;
    }
    for (size_t index = 0; index < header.count; index++) {
        CsvColumn *column = &header.columns[index];
        column->is_output =
            text_is(token, "*") ? !column->is_unnamed : pointer_token_is(token, column->name);
        column->is_entered = column->is_output && rest.length > 0;
        column->stays_text = column->is_output && rest.length == 0 && options->seeks_replies;
    }
}

CsvColumn *csv_columns_make(const Text *cells, size_t count, const CsvOptions *options,
                            Arena *arena, Buffer *problem) {
    Header header = {ARENA_ARRAY(arena, CsvColumn, count), count};
    if (!header.columns || !name_columns(header, cells, arena)) {
        return NULL;
    }
    if (!check_pointers(header, options, problem)) {
        list_columns(header, !resembles_column(header, options->reading.at), problem);
        return NULL;
    }
    mark_outputs(header, options);
    return header.columns;
}
