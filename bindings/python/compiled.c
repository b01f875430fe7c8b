/* The type Compiled: a contract, and a pool of checkers so that any thread may use it. */
#include "binding.h"

#include "api/handles.h"

enum {
    MOST_IDLE_CHECKERS = 64
};

assay_checker *compiled_take_checker(Compiled *compiled) {
    Buffer *idle = &compiled->idle_checkers;
    if (idle->length > 0) {
        idle->length -= sizeof(assay_checker *);
        return BUFFER_ITEMS(idle, assay_checker *)[BUFFER_COUNT(idle, assay_checker *)];
    }
    assay_checker *checker = NULL;
    assay_status status = assay_checker_create(compiled->contract, &checker);
    if (status != ASSAY_OK) {
        raise_status(status, NULL);
    }
    return checker;
}

void compiled_give_checker(Compiled *compiled, assay_checker *checker) {
    Buffer *idle = &compiled->idle_checkers;
    assay_checker **slot = BUFFER_COUNT(idle, assay_checker *) < MOST_IDLE_CHECKERS
                               ? BUFFER_PUSH(idle, assay_checker *)
                               : NULL;
    if (slot) {
        *slot = checker;
    } else {
        assay_checker_free(checker);
    }
}

int reading_from_tuple(PyObject *tuple, void *reading) {
    assay_reading *read = reading;
    *read = (assay_reading)ASSAY_READING_INIT;
    int envelope = 0;
    int is_bare = 0;
    int skips_missing = 0;
    int refuses_responses = 0;
    int wants_spans = 0;
    Py_ssize_t lengths[3] = {0, 0, 0};
    int is_read = PyArg_ParseTuple(tuple, "izzzpppz#z#pz#", &envelope, &read->tool, &read->at,
                                   &read->id, &is_bare, &skips_missing, &refuses_responses,
                                   &read->context.bytes, &lengths[0], &read->context_at.bytes,
                                   &lengths[1], &wants_spans, &read->schema_at.bytes, &lengths[2]);
    read->schema_at.length = (size_t)lengths[2];
    read->context.length = (size_t)lengths[0];
    read->context_at.length = (size_t)lengths[1];
    read->envelope = (assay_envelope)envelope;
    read->bare = is_bare;
    read->flags = (skips_missing ? ASSAY_READING_SKIP_MISSING : 0) |
                  (refuses_responses ? ASSAY_READING_REFUSE_RESPONSES : 0) |
                  (wants_spans ? ASSAY_READING_SPANS : 0);
    return is_read;
}

/* The function gives bytes, which it must keep, or None. */
static bool load_document(void *function, const char *uri, assay_text *document) {
    PyObject *answer = PyErr_Occurred() ? NULL : PyObject_CallFunction(function, "s", uri);
    bool is_loaded = answer && PyBytes_Check(answer);
    if (is_loaded) {
        *document = (assay_text){PyBytes_AsString(answer), (size_t)PyBytes_Size(answer)};
    } else {
        static const char reason[] =
            "it is neither among the resources nor a file beside the schema";
        *document = (assay_text){reason, sizeof reason - 1};
    }
    Py_XDECREF(answer);
    return is_loaded;
}

/* The tuple's bytes as strings, which a NULL ends. The caller frees the list with PyMem_Free. */
static const char **strings_of(PyObject *tuple) {
    const char **strings =
        (const char **)PyMem_Calloc((size_t)PyTuple_Size(tuple) + 1, sizeof *strings);
    for (Py_ssize_t index = 0; strings && index < PyTuple_Size(tuple); index++) {
        strings[index] = PyBytes_AsString(PyTuple_GetItem(tuple, index));
    }
    return strings;
}

static PyObject *compile(PyObject *self, PyObject *arguments) {
    Compiled *compiled = (Compiled *)self;
    assay_options options = ASSAY_OPTIONS_INIT;
    const char *schema = NULL;
    Py_ssize_t lengths[2] = {0, 0};
    int choices[3] = {0, 0, 0};
    Py_ssize_t limits[3] = {0, 0, 0};
    PyObject *grounded = NULL;
    if (!PyArg_ParseTuple(arguments, "y#z#ssiip(nnn)O!zO", &schema, &lengths[0],
                          &options.policy.bytes, &lengths[1], &options.base_uri, &options.pointer,
                          &choices[0], &choices[1], &choices[2], &limits[0], &limits[1], &limits[2],
                          &PyTuple_Type, &grounded, &options.target, &options.loader.context)) {
        return NULL;
    }
    if (compiled->contract) {
        PyErr_SetString(PyExc_TypeError, "a contract can't be changed");
        return NULL;
    }
    options.policy.length = (size_t)lengths[1];
    options.dialect = (assay_dialect)choices[0];
    options.formats = (assay_formats)choices[1];
    options.strict = choices[2];
    options.max_record_bytes = (size_t)limits[0];
    options.max_steps_per_byte = (size_t)limits[1];
    options.max_findings = (size_t)limits[2];
    options.loader.load = load_document;
    const char **pointers = strings_of(grounded);
    if (!pointers) {
        PyErr_NoMemory();
        return NULL;
    }
    options.grounded = pointers;
    assay_error error;
    compiled->idle_checkers = buffer_make(&system_allocator);
    assay_status status = api_contract_compile(SURFACE_PYTHON, schema, (size_t)lengths[0], &options,
                                               &compiled->contract, &error);
    PyMem_Free((void *)pointers);
    if (status != ASSAY_OK || PyErr_Occurred()) {
        raise_status(status, &error);
        return NULL;
    }
    Py_RETURN_NONE;
}

static int initialize(PyObject *self, PyObject *arguments, PyObject *keywords) {
    (void)keywords;
    PyObject *none = call_with_room(compile, self, arguments);
    Py_XDECREF(none);
    return none ? 0 : -1;
}

static void deallocate(PyObject *self) {
    Compiled *compiled = (Compiled *)self;
    PyTypeObject *type = Py_TYPE(self);
    while (compiled->idle_checkers.length > 0) {
        assay_checker_free(compiled_take_checker(compiled));
    }
    buffer_free(&compiled->idle_checkers);
    assay_contract_free(compiled->contract);
    ((freefunc)PyType_GetSlot(type, Py_tp_free))(self);
    Py_DECREF(type);
}

static PyObject *is_valid(PyObject *self, PyObject *input) {
    Compiled *compiled = (Compiled *)self;
    Text text;
    PyObject *owner = input_text(input, &text);
    assay_checker *checker = owner ? compiled_take_checker(compiled) : NULL;
    if (!checker) {
        Py_XDECREF(owner);
        return NULL;
    }
    bool is_accepted = false;
    PyThreadState *state = text.length >= LEAST_BYTES_WITHOUT_GIL ? PyEval_SaveThread() : NULL;
    assay_status status = assay_is_valid(checker, text.bytes, text.length, &is_accepted);
    if (state) {
        PyEval_RestoreThread(state);
    }
    compiled_give_checker(compiled, checker);
    Py_DECREF(owner);
    return status == ASSAY_OK ? PyBool_FromLong(is_accepted) : raise_status(status, NULL);
}

static PyObject *list_warnings(PyObject *self, PyObject *unused) {
    (void)unused;
    const assay_contract *contract = ((Compiled *)self)->contract;
    size_t count = assay_contract_warning_count(contract);
    PyObject *list = PyList_New((Py_ssize_t)count);
    for (size_t index = 0; list && index < count; index++) {
        assay_error warning;
        assay_contract_warning(contract, index, &warning);
        PyObject *item = Py_BuildValue("yy", warning.pointer, warning.message);
        if (!item || PyList_SetItem(list, (Py_ssize_t)index, item) < 0) {
            Py_CLEAR(list);
        }
    }
    return list;
}

/* Both tuples hold bytes, which so last while the GIL is given up. */
static PyObject *compare(PyObject *self, PyObject *arguments) {
    PyObject *runs = NULL;
    PyObject *ignore = NULL;
    assay_reading reading;
    if (!PyArg_ParseTuple(arguments, "O!O&O!", &PyTuple_Type, &runs, reading_from_tuple, &reading,
                          &PyTuple_Type, &ignore)) {
        return NULL;
    }
    size_t count = (size_t)PyTuple_Size(runs);
    assay_text *replies = PyMem_Calloc(count + 1, sizeof *replies);
    const char **pointers = strings_of(ignore);
    for (size_t index = 0; replies && index < count; index++) {
        PyObject *run = PyTuple_GetItem(runs, (Py_ssize_t)index);
        replies[index] = (assay_text){PyBytes_AsString(run), (size_t)PyBytes_Size(run)};
    }
    assay_status status = ASSAY_NO_MEMORY;
    assay_string json;
    if (replies && pointers && !PyErr_Occurred()) {
        assay_consistency consistency;
        PyThreadState *state = PyEval_SaveThread();
        status = assay_compare_records(((Compiled *)self)->contract, replies, count, &reading,
                                       pointers, &consistency, &json);
        PyEval_RestoreThread(state);
    }
    PyMem_Free(replies);
    PyMem_Free((void *)pointers);
    return status == ASSAY_OK ? take_string(&json) : raise_status(status, NULL);
}

static PyObject *cases(PyObject *self, PyObject *arguments) {
    assay_case_options options = ASSAY_CASE_OPTIONS_INIT;
    Py_ssize_t length = 0;
    Py_ssize_t most = 0;
    if (!PyArg_ParseTuple(arguments, "z#zn", &options.example.bytes, &length, &options.tool,
                          &most)) {
        return NULL;
    }
    options.example.length = (size_t)length;
    options.max_cases = (size_t)most;
    assay_string json;
    assay_error error;
    PyThreadState *state = PyEval_SaveThread();
    assay_status status = assay_cases(((Compiled *)self)->contract, &options, &json, &error);
    PyEval_RestoreThread(state);
    return status == ASSAY_OK ? take_string(&json) : raise_status(status, &error);
}

static PyObject *has_grounded(PyObject *self, PyObject *unused) {
    (void)unused;
    const assay_contract *contract = ((Compiled *)self)->contract;
    return PyBool_FromLong(contract && contract->core.grounded_count > 0);
}

WITH_ROOM(is_valid)
WITH_ROOM(compiled_judge)
WITH_ROOM(compiled_check_arrow)
WITH_ROOM(compare)
WITH_ROOM(cases)
WITH_ROOM(compiled_lint)
WITH_ROOM(compiled_convert)
WITH_ROOM(compiled_diff)

static PyMethodDef methods[] = {
    {"is_valid", is_valid_with_room, METH_O,
     "is_valid($self, json, /)\n--\n\nThe schema's verdict, by the fastest way. A str or bytes is "
     "JSON text, and is not valid if it is malformed."},
    {"_judge", compiled_judge_with_room, METH_VARARGS, NULL},
    {"_check_arrow", compiled_check_arrow_with_room, METH_VARARGS, NULL},
    {"_compare", compare_with_room, METH_VARARGS, NULL},
    {"_cases", cases_with_room, METH_VARARGS, NULL},
    {"_lint", compiled_lint_with_room, METH_VARARGS, NULL},
    {"_convert", compiled_convert_with_room, METH_VARARGS, NULL},
    {"_diff", compiled_diff_with_room, METH_VARARGS, NULL},
    {"_scan", compiled_scan, METH_VARARGS, NULL},
    {"_has_grounded", has_grounded, METH_NOARGS, NULL},
    {"_warnings", list_warnings, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_init, (void *)initialize},
    {Py_tp_dealloc, (void *)deallocate},
    {Py_tp_methods, methods},
    {0, NULL},
};

PyType_Spec compiled_spec = {"assay._core.Compiled", sizeof(Compiled), 0,
                             Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots};
