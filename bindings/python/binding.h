/* What the parts of the extension share. It moves bytes between Python and assay.h, and the package
 * around it makes them pleasant. A function that returns NULL or false has set an exception. */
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

/* module.c */
PyObject *raise_status(assay_status status, const assay_error *error);
PyObject *take_string(assay_string *string);

/* compiled.c. A checker is one thread's until it is given back. */
extern PyType_Spec compiled_spec;
assay_checker *compiled_take_checker(Compiled *compiled);
void compiled_give_checker(Compiled *compiled, assay_checker *checker);

/* For "O&": from the tuple (envelope, tool, at, id, bare), which must outlive the reading. */
int reading_from_tuple(PyObject *tuple, void *reading);

/* input.c. The UTF-8 of a str or of bytes, or the JSON of any other value. Returns a new reference
 * to what owns that text. */
PyObject *input_text(PyObject *input, Text *text);
PyObject *input_serialize(PyObject *value);

/* judging.c and arrow.c: methods of Compiled. */
PyObject *compiled_judge(PyObject *self, PyObject *arguments);
PyObject *compiled_check_arrow(PyObject *self, PyObject *arguments);

#endif
