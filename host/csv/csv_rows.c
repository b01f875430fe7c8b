/* Gives libcsv a line at a time, so that each row's line is known. For every line of the table
 * one line is written: a row where one starts, and otherwise an empty one.
 *
 * libcsv is strict here, since a stray quote could otherwise hide later rows within a cell. Only a
 * quote in an unquoted cell is let through, as JSON in TSV is commonly written so. */
#include "host/csv/csv_rows.h"

#ifdef ASSAY_HAS_LIBCSV

#include <csv.h>
#include <stdlib.h>

#include "batch/framing.h"
#include "text/utf8.h"
#include "json/writer.h"

enum {
    STRICT = CSV_STRICT | CSV_STRICT_FINI,
    LEAST_GROWTH = 4096,
};

struct CsvRows {
    struct csv_parser parser;
    CsvDialect dialect;
    const CsvOptions *options;
    Buffer *out;
    Buffer problem;
    JsonReader reader; /* Tells whether a cell is JSON. */
    Arena arena;       /* For the columns. */
    CsvColumn *columns;
    size_t column_count;
    Buffer cell_bytes; /* Of the open row. */
    Buffer cells;      /* Text; their `bytes` are set when the row ends. */
    size_t row_bytes;
    uint64_t line;        /* On which the open row starts. */
    uint64_t held_breaks; /* Those since then. */
    bool is_in_row;
    bool skips_line; /* The rest of the line belongs to a broken row. */
    bool has_rows;
};

static int is_line_feed(unsigned char byte) {
    return byte == '\n';
}

static int is_carriage_return(unsigned char byte) {
    return byte == '\r';
}

static int is_padding_before_feed(unsigned char byte) {
    return byte == ' ' || byte == '\r';
}

static int is_padding_before_return(unsigned char byte) {
    return byte == ' ' || byte == '\n';
}

static void take_cell(void *bytes, size_t length, void *context) {
    CsvRows *rows = context;
    Text *cell = BUFFER_PUSH(&rows->cells, Text);
    if (cell) {
        *cell = (Text){NULL, length};
    }
    buffer_append(&rows->cell_bytes, (Text){bytes, length});
}

static void forget_row(CsvRows *rows) {
    rows->out->failed |= rows->cells.failed || rows->cell_bytes.failed;
    buffer_clear(&rows->cells);
    buffer_clear(&rows->cell_bytes);
    rows->is_in_row = false;
    rows->row_bytes = 0;
}

/* A fault before the header has been read is the whole table's. */
static Buffer *begin_fault(CsvRows *rows) {
    if (!rows->columns) {
        buffer_format(&rows->problem, "line %llu: ", (unsigned long long)rows->line);
        return &rows->problem;
    }
    rows->has_rows = true;
    buffer_append_byte(rows->out, ROW_FAULT_MARK);
    return rows->out;
}

typedef enum {
    CELL_TEXT,
    CELL_JSON,
    CELL_BROKEN, /* As text, the output in it might be left out as missing, or pass as a string. */
} CellKind;

static CellKind classify_cell(CsvRows *rows, const CsvColumn *column, Text cell) {
    cell = text_trim(cell);
    bool opens_object = text_starts_with(cell, TEXT("{"));
    if (column->stays_text || !(opens_object || text_starts_with(cell, TEXT("[")))) {
        return CELL_TEXT;
    }
    JsonDocument document;
    JsonError error;
    Status status = json_read(&rows->reader, cell, &document, &error);
    rows->out->failed |= status == STATUS_NO_MEMORY;
    if (status == STATUS_OK) {
        return column->is_output || document.duplicate_count == 0 ? CELL_JSON : CELL_TEXT;
    }
    return column->is_entered || (column->is_output && opens_object) ? CELL_BROKEN : CELL_TEXT;
}

static void write_row(CsvRows *rows, const Text *cells, size_t count) {
    Buffer *out = rows->out;
    size_t start = out->length;
    buffer_append_byte(out, '{');
    for (size_t index = 0; index < rows->column_count; index++) {
        const CsvColumn *column = &rows->columns[index];
        Text cell = index < count ? cells[index] : TEXT("");
        if (cell.length == 0 && column->is_unnamed && !column->is_output) {
            continue;
        }
        CellKind kind = classify_cell(rows, column, cell);
        if (kind == CELL_BROKEN) {
            out->length = start;
            buffer_append_string(begin_fault(rows), "the JSON can't be read in the column ");
            json_write_string(out, column->name);
            return;
        }
        json_write_comma(out);
        json_write_string(out, column->name);
        buffer_append_byte(out, ':');
        (kind == CELL_JSON ? json_write_compact : json_write_string)(out, cell);
    }
    buffer_append_byte(out, '}');
    rows->has_rows = true;
}

static bool lacks_output(const CsvRows *rows, size_t count) {
    for (size_t index = count; index < rows->column_count; index++) {
        if (rows->columns[index].is_output) {
            return true;
        }
    }
    return false;
}

/* Points the cells to their bytes. Returns how many there are up to the last that is not blank. */
static size_t settle_cells(CsvRows *rows, bool *is_utf8) {
    Text *cells = BUFFER_ITEMS(&rows->cells, Text);
    const char *bytes = buffer_text(&rows->cell_bytes).bytes;
    size_t filled = 0;
    for (size_t index = 0; index < BUFFER_COUNT(&rows->cells, Text); index++) {
        cells[index].bytes = bytes;
        bytes += cells[index].length;
        filled = text_trim(cells[index]).length > 0 ? index + 1 : filled;
        *is_utf8 &= utf8_valid_length(cells[index]) == cells[index].length;
    }
    return filled;
}

static void use_row(CsvRows *rows) {
    bool is_utf8 = true;
    size_t filled = settle_cells(rows, &is_utf8);
    const Text *cells = BUFFER_ITEMS(&rows->cells, Text);
    size_t count = BUFFER_COUNT(&rows->cells, Text);
    if (filled == 0) {
        return;
    }
    if (rows->dialect.is_declared) {
        rows->dialect.is_declared = false;
    } else if (!is_utf8) {
        buffer_append_string(begin_fault(rows), "the row is not UTF-8; save the table as UTF-8");
    } else if (!rows->columns) {
        rows->columns = csv_columns_make(cells, count, rows->options, &rows->arena, &rows->problem);
        rows->column_count = count;
        rows->out->failed |= !rows->columns && rows->problem.length == 0;
    } else if (filled > rows->column_count || lacks_output(rows, count)) {
        buffer_format(begin_fault(rows),
                      "the row has %zu cell%s, but the header has %zu; a cell that holds the "
                      "delimiter or a line break needs quotes",
                      count, count == 1 ? "" : "s", rows->column_count);
    } else {
        write_row(rows, cells, count);
    }
}

static void take_row(int line_break, void *context) {
    (void)line_break;
    CsvRows *rows = context;
    if (!rows->cells.failed && !rows->cell_bytes.failed) {
        use_row(rows);
    }
    forget_row(rows);
}

static void give_up_row(CsvRows *rows, const char *fault) {
    buffer_append_string(begin_fault(rows), fault);
    csv_set_opts(&rows->parser, CSV_REPALL_NL);
    csv_fini(&rows->parser, NULL, NULL, NULL);
    forget_row(rows);
    rows->skips_line = true;
}

/* Returns how many bytes were taken. Every line break outside quotes ends a row, if an empty one.
 */
static size_t parse(CsvRows *rows, Text bytes, unsigned char strictness) {
    struct csv_parser *parser = &rows->parser;
    csv_set_opts(parser, strictness | CSV_REPALL_NL);
    /* libcsv grows by a fixed step, which would take quadratic time on a long cell. */
    csv_set_blk_size(parser, csv_get_buffer_size(parser) + LEAST_GROWTH);
    return csv_parse(parser, bytes.bytes, bytes.length, take_cell, take_row, rows);
}

static void add_within_line(CsvRows *rows, Text bytes) {
    rows->is_in_row |= !rows->skips_line;
    rows->row_bytes += rows->skips_line ? 0 : bytes.length;
    while (bytes.length > 0 && !rows->skips_line) {
        bytes = text_from(bytes, parse(rows, bytes, STRICT));
        if (bytes.length == 0) {
            return;
        }
        if (csv_error(&rows->parser) != CSV_EPARSE) {
            rows->out->failed = true;
            return;
        }
        if (rows->parser.quoted) {
            give_up_row(rows, "a quoted cell goes on after its closing quote; a quote within it "
                              "must be written twice");
        } else {
            bytes = text_from(bytes, parse(rows, text_slice(bytes, 0, 1), 0));
        }
    }
}

static void end_line(CsvRows *rows) {
    rows->skips_line = false;
    rows->held_breaks++;
    for (; !rows->is_in_row && rows->held_breaks > 0; rows->held_breaks--) {
        buffer_append_byte(rows->out, '\n');
        rows->line++;
    }
}

static void end_table(CsvRows *rows) {
    csv_set_opts(&rows->parser, STRICT);
    if (csv_fini(&rows->parser, take_cell, take_row, rows) != 0) {
        give_up_row(rows, "a quoted cell is never closed, so the rest of the table is not read");
    }
    if (rows->columns && !rows->has_rows) {
        buffer_append_string(&rows->problem, "no records; the table has a header and no rows");
    }
}

static bool has_stopped(const CsvRows *rows) {
    return rows->problem.length > 0 || rows->problem.failed || rows->out->failed;
}

const char *csv_rows_add(CsvRows *rows, Text bytes, bool is_last) {
    const Limits *limits = rows->options->limits;
    while (bytes.length > 0 && !has_stopped(rows)) {
        /* A row is weighed at the first byte over the limit, however the bytes were cut. */
        size_t room = limits->record_bytes - rows->row_bytes;
        Text piece = bytes.length > room ? text_slice(bytes, 0, room + 1) : bytes;
        size_t end = text_find_byte(piece, rows->dialect.line_break);
        size_t length = end == TEXT_NOT_FOUND ? piece.length : end + 1;
        add_within_line(rows, text_slice(bytes, 0, length));
        if (end != TEXT_NOT_FOUND) {
            end_line(rows);
        }
        if (rows->row_bytes > limits->record_bytes) {
            buffer_format(&rows->problem, "line %llu: %s", (unsigned long long)rows->line,
                          WITH_OPTION(limits->surface,
                                      "a quote is left open, or the row is larger than the limit",
                                      OPTION_MAX_RECORD_BYTES));
        }
        bytes = text_from(bytes, length);
    }
    if (is_last && !has_stopped(rows)) {
        end_table(rows);
    }
    if (rows->problem.failed || rows->out->failed) {
        return "out of memory";
    }
    return rows->problem.length > 0 ? buffer_string(&rows->problem) : NULL;
}

CsvRows *csv_rows_open(CsvDialect dialect, const CsvOptions *options, Buffer *out,
                       const char **problem) {
    CsvRows *rows = malloc(sizeof *rows);
    if (!rows) {
        *problem = "out of memory";
        return NULL;
    }
    Buffer empty = buffer_make(&system_allocator);
    *rows = (CsvRows){.dialect = dialect,
                      .options = options,
                      .out = out,
                      .problem = empty,
                      .reader = json_reader_within(&system_allocator, 0, options->limits),
                      .arena = arena_make(&system_allocator),
                      .cell_bytes = empty,
                      .cells = empty,
                      .line = 1};
    bool has_feeds = dialect.line_break == '\n';
    csv_init(&rows->parser, STRICT);
    csv_set_delim(&rows->parser, (unsigned char)dialect.delimiter);
    csv_set_term_func(&rows->parser, has_feeds ? is_line_feed : is_carriage_return);
    csv_set_space_func(&rows->parser,
                       has_feeds ? is_padding_before_feed : is_padding_before_return);
    return rows;
}

void csv_rows_close(CsvRows *rows) {
    csv_free(&rows->parser);
    buffer_free(&rows->problem);
    json_reader_free(&rows->reader);
    arena_free(&rows->arena);
    buffer_free(&rows->cell_bytes);
    buffer_free(&rows->cells);
    free(rows);
}

#endif
