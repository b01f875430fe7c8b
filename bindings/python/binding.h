/* What the parts of the extension share. It moves bytes between Python, assay.h and host/, and the
 * package around it makes them pleasant. A function that returns NULL or false has set an
 * exception. */
#ifndef ASSAY_PYTHON_BINDING_H
#define ASSAY_PYTHON_BINDING_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "api/surface.h"
#include "assay.h"
#include "base/buffer.h"

enum {
    /* Below this, giving up the GIL would cost more than the work. */
    LEAST_BYTES_WITHOUT_GIL = 4096
};

typedef struct {
    PyObject head;
    assay_contract *contract;
    Buffer idle_checkers; /* assay_checker *; the GIL guards it. */
} Compiled;

static inline PyObject *bytes_of(Text text) {
    return PyBytes_FromStringAndSize(text.bytes, (Py_ssize_t)text.length);
}

/* stack.c. Every function that Python calls and that may recurse goes through this. */
PyObject *call_with_room(PyCFunction function, PyObject *self, PyObject *arguments);

/* Defines NAME_with_room, for a table of methods. */
#define WITH_ROOM(name)                                                                            \
    static PyObject *name##_with_room(PyObject *self, PyObject *arguments) {                       \
        return call_with_room(name, self, arguments);                                              \
    }

/* module.c */
PyObject *raise_status(assay_status status, const assay_error *error);
PyObject *take_string(assay_string *string);

/* compiled.c. A checker is one thread's until it is given back. */
extern PyType_Spec compiled_spec;
assay_checker *compiled_take_checker(Compiled *compiled);
void compiled_give_checker(Compiled *compiled, assay_checker *checker);

/* For "O&": from the tuple that `reading` in _sources.py makes, which must outlive the reading. */
int reading_from_tuple(PyObject *tuple, void *reading);

/* input.c. The UTF-8 of a str or of bytes, or the JSON of any other value. Returns a new reference
 * to what owns that text. */
PyObject *input_text(PyObject *input, Text *text);
PyObject *input_serialize(PyObject *value);

/* examining.c. The examiner is as in _examiner.py, or NULL or None. This takes the GIL itself. */
assay_status examine_result(PyObject *examiner, const assay_result *result);

/* packing.c. Results on their way to Python. */
typedef struct {
    assay_signer signer; /* Its context is a Python function, or NULL. */
    PyObject *examiner;  /* Borrowed. */
    Py_ssize_t input;    /* The index of the one in hand. */
    Buffer results;
    Buffer parts;
    assay_status status; /* The first failure sticks. */
} Packing;

Packing packing_make(void);
void packing_free(Packing *packing);
void packing_set_key(Packing *packing, const char *key, Py_ssize_t length);

/* An assay_result_callback whose context is a Packing. It needs the GIL only to sign. */
void packing_add(void *context, const assay_result *result);

/* A list of the results since the last call. */
PyObject *packing_take(Packing *packing);

/* file_batch.c and stream.c */
extern PyType_Spec file_batch_spec;
extern PyType_Spec stream_spec;

/* document.c: functions of the module. */
PyObject *document_read(PyObject *module, PyObject *arguments);
PyObject *document_locate(PyObject *module, PyObject *arguments);

/* judging.c, arrow.c and schema_tools.c: methods of Compiled. */
PyObject *compiled_lint(PyObject *self, PyObject *arguments);
PyObject *compiled_convert(PyObject *self, PyObject *arguments);
PyObject *compiled_diff(PyObject *self, PyObject *arguments);
PyObject *compiled_judge(PyObject *self, PyObject *arguments);
PyObject *compiled_scan(PyObject *self, PyObject *arguments);
PyObject *compiled_check_arrow(PyObject *self, PyObject *arguments);

#endif
