/* Holds back the first lines until they show whether this is a table and what parts its cells,
 * and then serves what the row reader makes of each piece. */
#include "host/csv/csv_source.h"

#include <stdlib.h>

#include "batch/table_shape.h"
#include "host/csv/csv_rows.h"
#include "json/pointer.h"

enum {
    READ_BYTES = 64 << 10
};

typedef enum {
    KIND_UNKNOWN,
    KIND_TABLE,
    KIND_OTHER,
} Kind;

typedef struct {
    Source source;
    Source *below;
    CsvOptions options;
    Kind kind;
    char usual_delimiter; /* For a header of one name, which shows none. */
    CsvRows *rows;        /* NULL until the header has come. */
    Buffer raw;
    Buffer converted;
    size_t served;        /* Of `converted`; of `raw` if this is no table. */
    SourceStep last_step; /* Of the source below. */
    const char *problem;  /* It is told once the rows before it have been served. */
} CsvSource;

static bool is_over(SourceStep step) {
    return step == SOURCE_END || step == SOURCE_FAILED;
}

/* With a pointer to follow, a header is sign enough, as no JSON opens like one. */
static Kind guess_kind(const CsvSource *csv, bool is_all) {
    Text head = table_skip_blanks(buffer_text(&csv->raw));
    if (text_starts_with(head, TEXT("{")) || text_starts_with(head, TEXT("["))) {
        return KIND_OTHER;
    }
    FirstRow row = table_first_row(head);
    if (!is_all && (!row.has_ended || text_find_byte(head, '\n') == TEXT_NOT_FOUND)) {
        return KIND_UNKNOWN;
    }
    Text at = csv->options.reading.at;
    Text column;
    if (pointer_next_token(&at, &column)) {
        bool is_header = table_is_header(row) || pointer_token_is(column, row.text);
        return is_header ? KIND_TABLE : KIND_OTHER;
    }
    if (!table_is_header(row)) {
        return KIND_OTHER;
    }
    if (!is_all) {
        return KIND_UNKNOWN;
    }
    return table_is_plain(buffer_text(&csv->raw)) ? KIND_TABLE : KIND_OTHER;
}

/* False if the header's end, and the byte after it, have yet to come. */
static bool find_dialect(const CsvSource *csv, bool is_all, CsvDialect *dialect) {
    Text head = table_skip_blanks(buffer_text(&csv->raw));
    FirstRow row = table_first_row(head);
    Text after = text_from(head, row.text.length);
    if (!is_all && (!row.has_ended || text_is(after, "\r") || text_is(after, "\r\r"))) {
        return false;
    }
    bool has_feed = !text_starts_with(after, TEXT("\r")) || text_starts_with(after, TEXT("\r\n")) ||
                    text_starts_with(after, TEXT("\r\r\n"));
    char declared = table_declared_delimiter(row.text);
    *dialect = (CsvDialect){.delimiter = csv->usual_delimiter,
                            .line_break = has_feed ? '\n' : '\r',
                            .is_declared = declared != 0};
    if (declared || row.delimiter) {
        dialect->delimiter = (char)(declared ? declared : row.delimiter);
    }
    return true;
}

static void convert(CsvSource *csv, bool is_all) {
    Text bytes = buffer_text(&csv->raw);
    if (!csv->rows) {
        CsvDialect dialect;
        if (!find_dialect(csv, is_all, &dialect)) {
            return;
        }
        csv->rows = csv_rows_open(dialect, &csv->options, &csv->converted, &csv->problem);
        bytes = text_from(bytes, text_starts_with(bytes, TEXT("\xEF\xBB\xBF")) ? 3 : 0);
    }
    if (csv->rows) {
        csv->problem = csv_rows_add(csv->rows, bytes, csv->last_step == SOURCE_END);
    }
    buffer_clear(&csv->raw);
}

static void read_below(CsvSource *csv, int patience) {
    csv->last_step = csv->below->read(csv->below, &csv->raw, READ_BYTES, patience);
    bool is_all = is_over(csv->last_step) || csv->raw.length >= TABLE_SAMPLE_BYTES;
    if (csv->kind == KIND_UNKNOWN) {
        csv->kind = guess_kind(csv, is_all);
    }
    if (csv->kind == KIND_TABLE) {
        buffer_clear(&csv->converted);
        csv->served = 0;
        convert(csv, is_all);
    }
}

static SourceStep read_rows(Source *source, Buffer *out, size_t most, int patience) {
    CsvSource *csv = (CsvSource *)source;
    for (;;) {
        const Buffer *ready = csv->kind == KIND_OTHER ? &csv->raw : &csv->converted;
        if (ready->failed) {
            return source_fail(source, "out of memory");
        }
        if (csv->served < ready->length) {
            return source_serve(source, ready, &csv->served, out, most);
        }
        if (csv->last_step == SOURCE_FAILED) {
            return source_fail(source, csv->below->problem);
        }
        if (csv->problem) {
            return source_fail(source, csv->problem);
        }
        if (csv->last_step == SOURCE_END) {
            return SOURCE_END;
        }
        if (csv->kind == KIND_OTHER) {
            SourceStep step = csv->below->read(csv->below, out, most, patience);
            source->problem = csv->below->problem;
            return step;
        }
        read_below(csv, patience);
        if (csv->last_step == SOURCE_QUIET) {
            return SOURCE_QUIET;
        }
    }
}

static void close_rows(Source *source) {
    CsvSource *csv = (CsvSource *)source;
    csv->below->close(csv->below);
    if (csv->rows) {
        csv_rows_close(csv->rows);
    }
    buffer_free(&csv->raw);
    buffer_free(&csv->converted);
    free(csv);
}

static Kind kind_by_name(InputFormat format, Text name) {
    Framing framing = input_format_framing(format, name);
    if (framing == FRAMING_TABLE) {
        return KIND_TABLE;
    }
    bool may_be_one_reply = framing == FRAMING_AUTO || framing == FRAMING_WHOLE;
    return format == INPUT_AUTO && may_be_one_reply ? KIND_UNKNOWN : KIND_OTHER;
}

Source *csv_source_open(Source *below, InputFormat format, Text name, const CsvOptions *options) {
    CsvSource *csv = malloc(sizeof *csv);
    if (!csv) {
        below->close(below);
        return NULL;
    }
    bool has_tabs =
        format == INPUT_TSV ||
        (format == INPUT_AUTO && input_has_extension(input_inner_name(name), TEXT(".tsv")));
    *csv = (CsvSource){.source = {.read = read_rows, .close = close_rows},
                       .below = below,
                       .options = *options,
                       .kind = kind_by_name(format, name),
                       .usual_delimiter = has_tabs ? '\t' : ',',
                       .raw = buffer_make(&system_allocator),
                       .converted = buffer_make(&system_allocator)};
    return &csv->source;
}

bool csv_source_has_rows(const Source *source) {
    return ((const CsvSource *)source)->kind == KIND_TABLE;
}
