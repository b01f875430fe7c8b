/* The module assay._core, and its functions that need no contract. _core.pyi describes them. */
#include "binding.h"
#include "gate/contract.h"
#include "gate/result.h"

PyObject *raise_status(assay_status status, const assay_error *error) {
    if (PyErr_Occurred()) {
        return NULL; /* A callback's exception is the cause. */
    }
    if (status == ASSAY_NO_MEMORY) {
        return PyErr_NoMemory();
    }
    static const assay_error unexplained = {0};
    error = error ? error : &unexplained;
    PyObject *module = PyImport_ImportModule("assay._errors");
    PyObject *exception =
        module ? PyObject_CallMethod(module, "from_core", "ssyyyKK", assay_status_name(status),
                                     error->code, error->message, error->uri, error->pointer,
                                     (unsigned long long)error->line,
                                     (unsigned long long)error->column)
               : NULL;
    if (exception) {
        PyErr_SetObject((PyObject *)Py_TYPE(exception), exception);
    }
    Py_XDECREF(exception);
    Py_XDECREF(module);
    return NULL;
}

PyObject *take_string(assay_string *string) {
    PyObject *bytes = PyBytes_FromStringAndSize(string->bytes, (Py_ssize_t)string->length);
    assay_string_free(string);
    return bytes;
}

static PyObject *serialize(PyObject *module, PyObject *value) {
    (void)module;
    return input_serialize(value);
}

static PyObject *run_canonical(PyObject *input, bool wants_hash) {
    Text text;
    PyObject *owner = input_text(input, &text);
    if (!owner) {
        return NULL;
    }
    assay_string canonical;
    char digest[ASSAY_SHA256_SIZE];
    assay_error error;
    PyThreadState *state = text.length >= LEAST_BYTES_WITHOUT_GIL ? PyEval_SaveThread() : NULL;
    assay_status status =
        wants_hash
            ? api_hash(SURFACE_NONE, text.bytes, text.length, NULL, digest, &error)
            : api_canonicalize(SURFACE_NONE, text.bytes, text.length, NULL, &canonical, &error);
    if (state) {
        PyEval_RestoreThread(state);
    }
    Py_DECREF(owner);
    if (status != ASSAY_OK) {
        return raise_status(status, &error);
    }
    return wants_hash ? PyUnicode_FromString(digest) : take_string(&canonical);
}

static PyObject *canonical_form(PyObject *module, PyObject *input) {
    (void)module;
    return run_canonical(input, false);
}

static PyObject *hash(PyObject *module, PyObject *input) {
    (void)module;
    return run_canonical(input, true);
}

static PyObject *run_tool(PyObject *module, PyObject *arguments) {
    (void)module;
    const char *name = NULL;
    PyObject *request = NULL;
    Text text;
    PyObject *owner =
        PyArg_ParseTuple(arguments, "sO", &name, &request) ? input_text(request, &text) : NULL;
    if (!owner) {
        return NULL;
    }
    assay_string response;
    int http_status = 0;
    PyThreadState *state = PyEval_SaveThread();
    assay_status status =
        assay_tool_run(name, text.bytes, text.length, NULL, &response, &http_status);
    PyEval_RestoreThread(state);
    Py_DECREF(owner);
    if (status == ASSAY_BAD_ARGUMENT) {
        return PyErr_Format(PyExc_ValueError, "there is no tool \"%s\"; there are %s and %s", name,
                            assay_tool_name(0), assay_tool_name(1));
    }
    return status == ASSAY_OK ? take_string(&response) : raise_status(status, NULL);
}

static bool call_verifier(void *function, const uint8_t *message, size_t length,
                          const uint8_t signature[ASSAY_SIGNATURE_SIZE]) {
    PyObject *answer = PyErr_Occurred()
                           ? NULL
                           : PyObject_CallFunction(function, "y#y#", message, (Py_ssize_t)length,
                                                   signature, (Py_ssize_t)ASSAY_SIGNATURE_SIZE);
    bool holds = answer == Py_True;
    Py_XDECREF(answer);
    return holds;
}

static PyObject *verify(PyObject *module, PyObject *arguments) {
    PyObject *inputs[2];
    PyObject *function = NULL;
    PyObject *contract = NULL;
    assay_reading reading;
    int accepts_review = 0;
    if (!PyArg_ParseTuple(arguments, "OOOOO&p", &inputs[0], &inputs[1], &function, &contract,
                          reading_from_tuple, &reading, &accepts_review)) {
        return NULL;
    }
    PyObject *type = PyObject_GetAttrString(module, "Compiled");
    bool is_bound = type && PyObject_TypeCheck(contract, (PyTypeObject *)type) &&
                    ((Compiled *)contract)->contract;
    Py_XDECREF(type);
    if (!is_bound && contract != Py_None) {
        return PyErr_Format(PyExc_TypeError, "the contract must be an assay.Contract");
    }
    assay_verifier verifier = {.size = sizeof verifier,
                               .verify = call_verifier,
                               .context = function,
                               .contract = is_bound ? ((Compiled *)contract)->contract : NULL,
                               .reading = &reading,
                               .accept_review = accepts_review};
    Text receipt;
    Text reply;
    PyObject *receipt_owner = input_text(inputs[0], &receipt);
    PyObject *reply_owner = receipt_owner ? input_text(inputs[1], &reply) : NULL;
    assay_error error = {0};
    assay_status status = reply_owner ? assay_verify(receipt.bytes, receipt.length, reply.bytes,
                                                     reply.length, &verifier, &error)
                                      : ASSAY_BAD_ARGUMENT;
    Py_XDECREF(receipt_owner);
    Py_XDECREF(reply_owner);
    return status == ASSAY_OK ? Py_NewRef(Py_None) : raise_status(status, &error);
}

/* A tuple of names, each in the place of its number. A NULL among them becomes None. */
static PyObject *tuple_of(const char *const *names, size_t count) {
    PyObject *tuple = PyTuple_New((Py_ssize_t)count);
    for (size_t index = 0; tuple && index < count; index++) {
        PyObject *name = Py_BuildValue("z", names[index]);
        if (!name || PyTuple_SetItem(tuple, (Py_ssize_t)index, name) < 0) {
            Py_CLEAR(tuple);
        }
    }
    return tuple;
}

static PyObject *choices(PyObject *module, PyObject *unused) {
    (void)module;
    (void)unused;
    const char *envelopes[ENVELOPE_COUNT];
    const char *dialects[LAST_NAMED_DIALECT + 1] = {NULL};
    const char *formats[FORMAT_MODE_COUNT] = {NULL};
    for (EnvelopeChoice each = ENVELOPE_NONE; each < ENVELOPE_COUNT; each++) {
        envelopes[each] = envelope_choice_name(each);
    }
    for (Dialect each = DIALECT_DRAFT4; each <= LAST_NAMED_DIALECT; each++) {
        dialects[each] = dialect_name(each);
    }
    for (FormatMode each = FORMATS_OFF; each < FORMAT_MODE_COUNT; each++) {
        formats[each] = format_mode_name(each);
    }
    return Py_BuildValue("NNN", tuple_of(envelopes, COUNT_OF(envelopes)),
                         tuple_of(dialects, COUNT_OF(dialects)),
                         tuple_of(formats, COUNT_OF(formats)));
}

WITH_ROOM(serialize)
WITH_ROOM(canonical_form)
WITH_ROOM(hash)
WITH_ROOM(run_tool)
WITH_ROOM(verify)
WITH_ROOM(document_read)
WITH_ROOM(document_locate)

static PyMethodDef functions[] = {
    {"choices", choices, METH_NOARGS, NULL},
    {"serialize", serialize_with_room, METH_O, NULL},
    {"canonicalize", canonical_form_with_room, METH_O, NULL},
    {"hash", hash_with_room, METH_O, NULL},
    {"run_tool", run_tool_with_room, METH_VARARGS, NULL},
    {"verify", verify_with_room, METH_VARARGS, NULL},
    {"read_document", document_read_with_room, METH_VARARGS, NULL},
    {"locate", document_locate_with_room, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef definition = {
    .m_base = PyModuleDef_HEAD_INIT, .m_name = "assay._core", .m_methods = functions};

static bool add_type(PyObject *module, PyType_Spec *spec) {
    PyObject *type = PyType_FromSpec(spec);
    bool is_added = type && PyModule_AddType(module, (PyTypeObject *)type) == 0;
    Py_XDECREF(type);
    return is_added;
}

/* NOLINTNEXTLINE(readability-identifier-naming) */
PyMODINIT_FUNC PyInit__core(void) {
    PyObject *module = PyModule_Create(&definition);
    if (!module || !add_type(module, &compiled_spec) || !add_type(module, &file_batch_spec) ||
        !add_type(module, &stream_spec) ||
        PyModule_AddStringConstant(module, "version", assay_version()) < 0) {
        Py_CLEAR(module);
    }
    return module;
}
