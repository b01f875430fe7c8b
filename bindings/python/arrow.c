/* Checks a column of strings that comes through Arrow's C data interface, with no Python object for
 * a row. The results go back as Arrow's buffers, which _arrow.py wraps without copying. */
#include "binding.h"

#include "text/utf8.h"

/* As the interface fixes them. */
typedef struct ArrowSchema {
    const char *format;
    const char *name;
    const char *metadata;
    int64_t flags;
    int64_t n_children;
    struct ArrowSchema **children;
    struct ArrowSchema *dictionary;
    void (*release)(struct ArrowSchema *);
    void *private_data;
} ArrowSchema;

typedef struct ArrowArray {
    int64_t length;
    int64_t null_count;
    int64_t offset;
    int64_t n_buffers;
    int64_t n_children;
    const void **buffers;
    struct ArrowArray **children;
    struct ArrowArray *dictionary;
    void (*release)(struct ArrowArray *);
    void *private_data;
} ArrowArray;

/* In the order of _arrow.py. Each is a column of large strings; one that is empty there is null. */
typedef enum {
    COLUMN_VERDICT,
    COLUMN_REPLY,
    COLUMN_VALID,
    COLUMN_CONTENT,
    COLUMN_SHA256,
    COLUMN_TOOL,
    COLUMN_VALUE,
    COLUMN_FEEDBACK,
    COLUMN_FINDINGS, /* Only its offsets count: they are into the columns below. */
    COLUMN_LAYER,
    COLUMN_CODE,
    COLUMN_SEVERITY,
    COLUMN_LOCATION,
    COLUMN_MESSAGE,
    COLUMN_COUNT
} Column;

enum {
    /* So that Ctrl-C is answered between calls. */
    MOST_BYTES_PER_CALL = 8 << 20,
    LEAST_BYTES_PER_ROW = 256
};

typedef struct {
    Buffer buffers[2 * COLUMN_COUNT]; /* Each column's 64-bit offsets, and then its bytes. */
    size_t row_starts[2 * COLUMN_COUNT];
    int rank; /* Of the result that the row holds so far; -1 for none. */
    bool has_failed;
    PyObject *examiner;
    assay_status examined; /* The first failure sticks. */
} Table;

static void add_offset(Table *table, Column column, size_t end) {
    int64_t offset = (int64_t)end;
    buffer_append(&table->buffers[2 * (size_t)column],
                  (Text){(const char *)&offset, sizeof offset});
}

/* Arrow's strings must be UTF-8, which a name with half a surrogate pair is not. */
static void add_text(Table *table, Column column, assay_text text) {
    Buffer *bytes = &table->buffers[2 * (size_t)column + 1];
    for (Text rest = {text.bytes, text.length}; rest.length > 0;) {
        size_t sound = utf8_valid_length(rest);
        buffer_append(bytes, text_slice(rest, 0, sound));
        if (sound < rest.length) {
            utf8_next(rest, &sound);
            utf8_append(bytes, REPLACEMENT_CHARACTER);
        }
        rest = text_from(rest, sound);
    }
    add_offset(table, column, bytes->length);
}

static void add_word(Table *table, Column column, const char *word) {
    add_text(table, column, (assay_text){word, word ? strlen(word) : 0});
}

static void add_findings(Table *table, const assay_result *result) {
    for (size_t index = 0; index < assay_result_finding_count(result); index++) {
        const assay_finding *finding = assay_result_finding(result, index);
        add_word(table, COLUMN_LAYER, assay_layer_name(finding->layer));
        add_word(table, COLUMN_CODE, finding->code);
        add_word(table, COLUMN_SEVERITY, assay_severity_name(finding->severity));
        add_text(table, COLUMN_LOCATION, finding->instance_location);
        add_text(table, COLUMN_MESSAGE, finding->message);
    }
    add_offset(table, COLUMN_FINDINGS,
               BUFFER_COUNT(&table->buffers[2 * (size_t)COLUMN_CODE], int64_t) - 1);
}

/* Of a row's several results, the worst stays. */
static void add_result(void *context, const assay_result *result) {
    Table *table = context;
    if (table->examined == ASSAY_OK) {
        table->examined = examine_result(table->examiner, result);
    }
    int rank = (int)assay_result_rank(result);
    if (rank <= table->rank) {
        return;
    }
    table->rank = rank;
    for (size_t index = 0; index < COUNT_OF(table->buffers); index++) {
        table->buffers[index].length = table->row_starts[index];
    }
    assay_text value;
    assay_text feedback;
    table->has_failed |= assay_result_value_json(result, &value) != ASSAY_OK;
    table->has_failed |= assay_result_feedback(result, &feedback) != ASSAY_OK;
    assay_content content = assay_result_content(result);
    const char *validity = assay_result_valid(result) ? "true" : "false";
    add_word(table, COLUMN_VERDICT, assay_verdict_name(assay_result_verdict(result)));
    add_word(table, COLUMN_REPLY, assay_reply_name(assay_result_reply(result)));
    add_word(table, COLUMN_VALID, assay_result_reply(result) == ASSAY_REPLY_OK ? validity : NULL);
    add_word(table, COLUMN_CONTENT,
             content == ASSAY_CONTENT_UNJUDGED ? NULL : assay_content_name(content));
    add_word(table, COLUMN_SHA256, assay_result_sha256(result));
    add_text(table, COLUMN_TOOL, assay_result_tool(result));
    add_text(table, COLUMN_VALUE, value);
    add_text(table, COLUMN_FEEDBACK, feedback);
    add_findings(table, result);
}

typedef struct {
    const ArrowArray *array;
    bool is_large;
} Strings;

/* False, with an exception, unless the capsules hold a column of strings or bytes. */
static bool open_strings(PyObject *capsules[2], Strings *strings) {
    const ArrowSchema *schema = PyCapsule_GetPointer(capsules[0], "arrow_schema");
    strings->array = schema ? PyCapsule_GetPointer(capsules[1], "arrow_array") : NULL;
    if (!strings->array) {
        return false;
    }
    if (strlen(schema->format) != 1 || !strchr("uUzZ", schema->format[0])) {
        PyErr_Format(PyExc_TypeError, "the column must hold strings or bytes");
        return false;
    }
    strings->is_large = ascii_is_upper(schema->format[0]);
    return true;
}

/* NO_TEXT for a null, which is an empty reply, or no context. */
static Text text_at(Strings strings, int64_t row) {
    const ArrowArray *array = strings.array;
    bool is_large = strings.is_large;
    int64_t slot = array->offset + row;
    const uint8_t *validity = array->buffers[0];
    if (validity && !(validity[slot / 8] >> slot % 8 & 1)) {
        return NO_TEXT;
    }
    if (!array->buffers[2]) {
        return TEXT("");
    }
    const int64_t *large = array->buffers[1];
    const int32_t *small = array->buffers[1];
    int64_t start = is_large ? large[slot] : small[slot];
    int64_t end = is_large ? large[slot + 1] : small[slot + 1];
    return (Text){(const char *)array->buffers[2] + start, (size_t)(end - start)};
}

typedef struct {
    Strings replies;
    Strings contexts; /* Without an array, the reading's context serves every row. */
    assay_reading reading;
    assay_checker *checker;
} Source;

static assay_status fill(Table *table, const Source *source) {
    for (size_t index = 0; index < COUNT_OF(table->buffers); index++) {
        table->buffers[index] = buffer_make(&system_allocator);
    }
    for (Column column = COLUMN_VERDICT; column < COLUMN_COUNT; column++) {
        add_offset(table, column, 0);
    }
    assay_status status = ASSAY_OK;
    size_t bytes = 0;
    for (int64_t row = 0;
         row < source->replies.array->length && bytes < MOST_BYTES_PER_CALL && status == ASSAY_OK;
         row++) {
        for (size_t index = 0; index < COUNT_OF(table->buffers); index++) {
            table->row_starts[index] = table->buffers[index].length;
        }
        table->rank = -1;
        Text text = text_at(source->replies, row);
        assay_reading reading = source->reading;
        if (source->contexts.array) {
            Text context = text_at(source->contexts, row);
            reading.context = (assay_text){context.bytes, context.length};
        }
        status =
            assay_check_each(source->checker, text.bytes, text.length, &reading, add_result, table);
        status = status == ASSAY_OK ? table->examined : status;
        bytes += text.length + (source->contexts.array ? reading.context.length : 0) +
                 LEAST_BYTES_PER_ROW;
    }
    return status == ASSAY_OK && table->has_failed ? ASSAY_NO_MEMORY : status;
}

static PyObject *give_buffers(Table *table, assay_status status) {
    PyObject *list =
        status == ASSAY_OK ? PyList_New(COUNT_OF(table->buffers)) : raise_status(status, NULL);
    for (size_t index = 0; index < COUNT_OF(table->buffers); index++) {
        Buffer *buffer = &table->buffers[index];
        Text text = buffer_text(buffer);
        PyObject *bytes = NULL;
        if (list) {
            bytes = buffer->failed ? PyErr_NoMemory()
                                   : PyBytes_FromStringAndSize(text.bytes, (Py_ssize_t)text.length);
        }
        if (!bytes || PyList_SetItem(list, (Py_ssize_t)index, bytes) < 0) {
            Py_CLEAR(list);
        }
        buffer_free(buffer);
    }
    return list;
}

PyObject *compiled_check_arrow(PyObject *self, PyObject *arguments) {
    PyObject *replies[2];
    PyObject *contexts[2] = {NULL, NULL};
    Source source = {0};
    Table table = {.rank = -1};
    if (!PyArg_ParseTuple(arguments, "OOO&O|OO", &replies[0], &replies[1], reading_from_tuple,
                          &source.reading, &table.examiner, &contexts[0], &contexts[1]) ||
        !open_strings(replies, &source.replies) ||
        (contexts[1] && !open_strings(contexts, &source.contexts))) {
        return NULL;
    }
    if (source.contexts.array && source.contexts.array->length < source.replies.array->length) {
        return PyErr_Format(PyExc_ValueError, "there are fewer contexts than replies");
    }
    source.checker = compiled_take_checker((Compiled *)self);
    if (!source.checker) {
        return NULL;
    }
    PyThreadState *state = PyEval_SaveThread();
    assay_status status = fill(&table, &source);
    PyEval_RestoreThread(state);
    compiled_give_checker((Compiled *)self, source.checker);
    return give_buffers(&table, status);
}
