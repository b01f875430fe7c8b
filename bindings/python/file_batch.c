/* The type FileBatch: the host reads and decodes a file piece by piece, and a batch checks each
 * piece. To compare, it takes several files, one after another. It is for one thread at a time,
 * which the Python around it ensures. */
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
    bool has_ended; /* No file is being read. */
    int is_last;    /* No file will follow this one. */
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

static bool open_batch(FileBatch *file, assay_batch_options options) {
    if (!(options.flags & ASSAY_BATCH_COMPARE)) {
        options.callback = packing_add;
        options.context = &file->packing;
    }
    assay_status status =
        assay_batch_create(((Compiled *)file->compiled)->contract, &options, &file->batch);
    if (status != ASSAY_OK) {
        raise_status(status, NULL);
        return false;
    }
    if (file->examiner != Py_None) {
        api_batch_examine(file->batch, examine, file);
    }
    api_batch_core(file->batch)->options.yaml = (YamlConverter){convert_yaml, file};
    return true;
}

/* `ignore` is a tuple of bytes. */
static bool open_comparison(FileBatch *file, assay_batch_options options, PyObject *ignore) {
    Py_ssize_t count = PyTuple_Size(ignore);
    if (count < 0) {
        return false;
    }
    const char **pointers = (const char **)PyMem_Calloc((size_t)count + 1, sizeof *pointers);
    if (!pointers) {
        PyErr_NoMemory();
        return false;
    }
    for (Py_ssize_t index = 0; index < count && !PyErr_Occurred(); index++) {
        pointers[index] = PyBytes_AsString(PyTuple_GetItem(ignore, index));
    }
    options.flags |= ASSAY_BATCH_COMPARE;
    options.ignore = pointers;
    bool is_open = !PyErr_Occurred() && open_batch(file, options);
    PyMem_Free((void *)pointers);
    if (is_open) {
        api_batch_core(file->batch)->options.needs_every_input = true;
    }
    return is_open;
}

static bool open_source(FileBatch *file, int descriptor, const char *path, InputFormat format) {
    const BatchOptions *options = &api_batch_core(file->batch)->options;
    CsvOptions tables = {.reading = options->reading,
                         .limits = &options->contract->options.schema.limits,
                         .needs_at = true,
                         .seeks_replies = options->job == JOB_CHECK};
    if (file->source) {
        file->source->close(file->source);
    }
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
    assay_reading reading;
    const char *expected = NULL;
    const char *group_by = NULL;
    PyObject *ignore = NULL;
    PyObject *examiner = NULL;
    PyObject *signer = NULL;
    const char *key = NULL;
    Py_ssize_t key_length = 0;
    if (!PyArg_ParseTuple(arguments, "OO&zzOO|Oy#", &compiled, reading_from_tuple, &reading,
                          &expected, &group_by, &ignore, &examiner, &signer, &key, &key_length)) {
        return NULL;
    }
    assay_batch_options options = ASSAY_BATCH_OPTIONS_INIT;
    options.reading = &reading;
    options.expected = (assay_text){expected, expected ? strlen(expected) : 0};
    options.group_by = (assay_text){group_by, group_by ? strlen(group_by) : 0};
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
    file->has_ended = true;
    if (!(ignore == Py_None ? open_batch(file, options) : open_comparison(file, options, ignore))) {
        Py_CLEAR(file);
    }
    return (PyObject *)file;
}

static PyObject *begin_file(PyObject *self, PyObject *arguments) {
    FileBatch *file = (FileBatch *)self;
    int descriptor = -1;
    const char *path = NULL;
    const char *format_name = NULL;
    int is_run = 0;
    if (!PyArg_ParseTuple(arguments, "iyspp", &descriptor, &path, &format_name, &is_run,
                          &file->is_last)) {
        return NULL;
    }
    InputFormat format;
    if (!input_format_from_name(text_from_string(format_name), &format)) {
        return PyErr_Format(PyExc_ValueError, "there is no input format '%s'", format_name);
    }
    if (!open_source(file, descriptor, path, format)) {
        return NULL;
    }
    /* A failure of either shows at the end. */
    Batch *core = api_batch_core(file->batch);
    if (is_run && !core->options.reading.group_by.bytes) {
        batch_begin_run(core, text_from_string(path));
    }
    batch_begin_input(core, text_from_string(path), format);
    file->has_ended = false;
    Py_RETURN_NONE;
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

static void check_piece(FileBatch *file) {
    Text piece = buffer_text(&file->piece);
    bool has_failed = assay_batch_feed(file->batch, piece.bytes, piece.length) != ASSAY_OK;
    file->has_ended =
        has_failed || file->last_step == SOURCE_END || file->last_step == SOURCE_FAILED;
    if (file->last_step == SOURCE_END) {
        batch_end_input(api_batch_core(file->batch));
    }
}

static PyObject *next_results(PyObject *self, PyObject *unused) {
    (void)unused;
    FileBatch *file = (FileBatch *)self;
    if (file->has_ended) {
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

/* A batch that has failed is finished, since assay_batch_finish says why. */
static PyObject *end_file(PyObject *self, PyObject *unused) {
    (void)unused;
    FileBatch *file = (FileBatch *)self;
    assay_error error;
    assay_status status = ASSAY_OK;
    if (file->last_step == SOURCE_FAILED) {
        status = api_fail(&error, ASSAY_INVALID, "unreadable_input", file->source->problem);
    } else if (file->is_last || api_batch_core(file->batch)->status != STATUS_OK) {
        status = assay_batch_finish(file->batch, &error);
    }
    return status == ASSAY_OK ? Py_NewRef(Py_None) : raise_status(status, &error);
}

static PyObject *summary(PyObject *self, PyObject *unused) {
    (void)unused;
    assay_text json;
    assay_status status = assay_batch_summary(((FileBatch *)self)->batch, &json);
    return status == ASSAY_OK ? bytes_of((Text){json.bytes, json.length})
                              : raise_status(status, NULL);
}

WITH_ROOM(next_results)
WITH_ROOM(summary)

static PyMethodDef methods[] = {
    {"begin_file", begin_file, METH_VARARGS, NULL},
    {"next_results", next_results_with_room, METH_NOARGS, NULL},
    {"end_file", end_file, METH_NOARGS, NULL},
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
