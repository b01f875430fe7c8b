/* A table gives the same rows however its bytes are cut, and each is an object or a fault. A bar
 * stands for a line break, since each seed is one line. */
#include "fuzz.h"

#include "host/csv/csv_source.h"

typedef struct {
    Source source;
    Text rest;
    size_t piece_bytes;
} Pieces;

static SourceStep read_piece(Source *source, Buffer *out, size_t most, int patience) {
    (void)patience;
    Pieces *pieces = (Pieces *)source;
    size_t length = most < pieces->piece_bytes ? most : pieces->piece_bytes;
    length = length < pieces->rest.length ? length : pieces->rest.length;
    for (size_t index = 0; index < length; index++) {
        char byte = pieces->rest.bytes[index];
        buffer_append_byte(out, (char)(byte == '|' ? '\n' : byte));
    }
    pieces->rest = text_from(pieces->rest, length);
    return length > 0 ? SOURCE_BYTES : SOURCE_END;
}

static void close_pieces(Source *source) {
    (void)source;
}

static void require_rows(Text rows) {
    for (size_t end; (end = text_find_byte(rows, '\n')) != TEXT_NOT_FOUND;) {
        REQUIRE(end == 0 || rows.bytes[0] == ROW_FAULT_MARK ||
                (rows.bytes[0] == '{' && rows.bytes[end - 1] == '}'));
        rows = text_from(rows, end + 1);
    }
}

static Buffer read_table(Text table, size_t piece_bytes) {
    static const char *const pointers[] = {NULL, "/a", "/a/b"};
    Limits limits = DEFAULT_LIMITS;
    limits.record_bytes = table.length % 5 == 0 ? 40 : limits.record_bytes;
    const char *at = pointers[table.length % COUNT_OF(pointers)];
    CsvOptions options = {.reading.at = at ? text_from_string(at) : NO_TEXT,
                          .limits = &limits,
                          .seeks_replies = table.length % 4 < 2};
    Pieces pieces = {{.read = read_piece, .close = close_pieces}, table, piece_bytes};
    InputFormat format = table.length % 2 ? INPUT_CSV : INPUT_AUTO;
    Source *source = csv_source_open(&pieces.source, format, TEXT("-"), &options);
    REQUIRE(source);
    Buffer rows = buffer_make(&system_allocator);
    SourceStep step = SOURCE_BYTES;
    while (step == SOURCE_BYTES) {
        step = source->read(source, &rows, 100, 0);
    }
    if (csv_source_has_rows(source)) {
        require_rows(buffer_text(&rows));
    }
    /* Empty lines at the end number no row. */
    while (text_ends_with(buffer_text(&rows), TEXT("\n"))) {
        rows.length--;
    }
    buffer_append_string(&rows, step == SOURCE_END ? "" : source->problem);
    source->close(source);
    return rows;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer whole = read_table(input_of(data, size), size);
    Buffer pieced = read_table(input_of(data, size), 1 + size % 7);
    REQUIRE(text_equal(buffer_text(&whole), buffer_text(&pieced)));
    buffer_free(&whole);
    buffer_free(&pieced);
    return 0;
}
