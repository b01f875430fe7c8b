/* The type FileBatch: the host reads and decodes a file piece by piece, and a batch checks each
 * piece. It is for one thread at a time, which the generator around it ensures. */
#include "binding.h"

#include "api/error.h"
#include "api/handles.h"
#include "host/csv/csv_source.h"
#include "host/decoding/decoding.h"
#include "host/yaml/yaml_record.h"

enum {
    PIECE_BYTES = 32 << 10,      /* Only the results of one piece are held at a time. */
    PATIENCE_MILLISECONDS = 100, /* How soon a wait on a pipe answers Ctrl-C. */
};

typedef struct {
    PyObject head;
    PyObject *compiled; /* Keeps the contract alive. */
    PyObject *examiner;
    Source *source;
    assay_batch *batch;
    YamlRecord yaml;
    Buffer piece;
    Packing packing;
    SourceStep last_step;
} FileBatch;

static bool convert_yaml(void *context, Record *record) {
    FileBatch *file = context;
    const Contract *contract = api_batch_core(file->batch)->options.contract;
    return yaml_record_convert(&file->yaml, record, contract->options.schema.limits.depth);
}

static void examine(void *context, const assay_result *result) {
    FileBatch *file = context;
    if (file->packing.status == ASSAY_OK) {
        file->packing.status = examine_result(file->examiner, result);
    }
}

static bool open_batch(FileBatch *file, const assay_reading *reading, const char *path,
                       InputFormat format) {
    assay_batch_options options = ASSAY_BATCH_OPTIONS_INIT;
    options.reading = reading;
    options.callback = packing_add;
    options.context = &file->packing;
    assay_status status =
        assay_batch_create(((Compiled *)file->compiled)->contract, &options, &file->batch);
    if (status != ASSAY_OK) {
        raise_status(status, NULL);
        return false;
    }
    if (file->examiner != Py_None) {
        api_batch_examine(file->batch, examine, file);
    }
    Batch *core = api_batch_core(file->batch);
    core->options.yaml = (YamlConverter){convert_yaml, file};
    batch_begin_input(core, text_from_string(path), format); /* A failure shows at the end. */
    return true;
}

static bool open_source(FileBatch *file, int descriptor, const char *path, InputFormat format) {
    const BatchOptions *options = &api_batch_core(file->batch)->options;
    CsvOptions tables = {.reading = options->reading,
                         .limits = &options->contract->options.schema.limits,
                         .needs_at = true,
                         .seeks_replies = options->job == JOB_CHECK};
    const char *problem = "out of memory";
    Source *bytes = source_open_descriptor(descriptor, &problem);
    Source *text = bytes ? decoding_open(bytes) : NULL;
    file->source = text ? csv_source_open(text, format, text_from_string(path), &tables) : NULL;
    if (!file->source) {
        PyErr_SetString(PyExc_OSError, problem);
    }
    return file->source != NULL;
}

static PyObject *create(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    (void)keywords;
    PyObject *compiled = NULL;
    int descriptor = -1;
    const char *path = NULL;
    const char *format_name = NULL;
    assay_reading reading;
    PyObject *examiner = NULL;
    PyObject *signer = NULL;
    const char *key = NULL;
    Py_ssize_t key_length = 0;
    if (!PyArg_ParseTuple(arguments, "OiysO&O|Oy#", &compiled, &descriptor, &path, &format_name,
                          reading_from_tuple, &reading, &examiner, &signer, &key, &key_length)) {
        return NULL;
    }
    InputFormat format;
    if (!input_format_from_name(text_from_string(format_name), &format)) {
        return PyErr_Format(PyExc_ValueError, "there is no input format '%s'", format_name);
    }
    FileBatch *file = (FileBatch *)PyType_GenericAlloc(type, 0);
    if (!file) {
        return NULL;
    }
    file->compiled = Py_NewRef(compiled);
    file->examiner = Py_NewRef(examiner);
    file->piece = buffer_make(&system_allocator);
    file->packing = packing_make();
    file->packing.signer.context = Py_XNewRef(signer);
    packing_set_key(&file->packing, key, key_length);
    if (!open_batch(file, &reading, path, format) || !open_source(file, descriptor, path, format)) {
        Py_CLEAR(file);
    }
    return (PyObject *)file;
}

static void deallocate(PyObject *self) {
    FileBatch *file = (FileBatch *)self;
    PyTypeObject *type = Py_TYPE(self);
    if (file->source) {
        file->source->close(file->source);
    }
    assay_batch_free(file->batch);
    yaml_record_free(&file->yaml);
    buffer_free(&file->piece);
    Py_XDECREF((PyObject *)file->packing.signer.context);
    packing_free(&file->packing);
    Py_DECREF(file->examiner);
    Py_DECREF(file->compiled);
    ((freefunc)PyType_GetSlot(type, Py_tp_free))(self);
    Py_DECREF(type);
}

static void read_piece(FileBatch *file) {
    buffer_clear(&file->piece);
    file->last_step =
        file->source->read(file->source, &file->piece, PIECE_BYTES, PATIENCE_MILLISECONDS);
    if (csv_source_has_rows(file->source)) {
        framer_take_rows(&api_batch_core(file->batch)->feed.framer);
    }
}

/* A batch that has failed is finished too, since assay_batch_finish says why. */
static void check_piece(FileBatch *file) {
    Text piece = buffer_text(&file->piece);
    bool has_failed = assay_batch_feed(file->batch, piece.bytes, piece.length) != ASSAY_OK;
    if (has_failed || file->last_step == SOURCE_END) {
        file->last_step = SOURCE_END;
        assay_batch_finish(file->batch, NULL);
    }
}

static PyObject *next_results(PyObject *self, PyObject *unused) {
    (void)unused;
    FileBatch *file = (FileBatch *)self;
    if (file->last_step == SOURCE_END || file->last_step == SOURCE_FAILED) {
        Py_RETURN_NONE;
    }
    PyThreadState *state = PyEval_SaveThread();
    read_piece(file);
    if (file->packing.signer.context) {
        PyEval_RestoreThread(state);
        check_piece(file);
    } else {
        check_piece(file);
        PyEval_RestoreThread(state);
    }
    return packing_take(&file->packing);
}

static PyObject *summary(PyObject *self, PyObject *unused) {
    (void)unused;
    FileBatch *file = (FileBatch *)self;
    assay_error error;
    assay_text json;
    assay_status status =
        file->last_step == SOURCE_FAILED
            ? api_fail(&error, ASSAY_INVALID, "unreadable_input", file->source->problem)
            : assay_batch_finish(file->batch, &error);
    if (status != ASSAY_OK) {
        return raise_status(status, &error);
    }
    status = assay_batch_summary(file->batch, &json);
    return status == ASSAY_OK ? bytes_of((Text){json.bytes, json.length})
                              : raise_status(status, NULL);
}

WITH_ROOM(next_results)
WITH_ROOM(summary)

static PyMethodDef methods[] = {
    {"next_results", next_results_with_room, METH_NOARGS, NULL},
    {"summary", summary_with_room, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_new, (void *)create},
    {Py_tp_dealloc, (void *)deallocate},
    {Py_tp_methods, methods},
    {0, NULL},
};

PyType_Spec file_batch_spec = {"assay._core.FileBatch", sizeof(FileBatch), 0, Py_TPFLAGS_DEFAULT,
                               slots};
