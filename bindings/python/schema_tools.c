/* The methods of Compiled that ask about the schema itself. Each gives JSON text. */
#include "binding.h"

typedef assay_status (*TargetQuestion)(const assay_contract *, const char *, assay_string *,
                                       assay_error *);

static PyObject *ask(TargetQuestion question, PyObject *self, PyObject *arguments) {
    const char *target = NULL;
    if (!PyArg_ParseTuple(arguments, "z", &target)) {
        return NULL;
    }
    assay_string json;
    assay_error error;
    PyThreadState *state = PyEval_SaveThread();
    assay_status status = question(((Compiled *)self)->contract, target, &json, &error);
    PyEval_RestoreThread(state);
    return status == ASSAY_OK ? take_string(&json) : raise_status(status, &error);
}

PyObject *compiled_lint(PyObject *self, PyObject *arguments) {
    return ask(assay_lint, self, arguments);
}

PyObject *compiled_convert(PyObject *self, PyObject *arguments) {
    return ask(assay_convert, self, arguments);
}

/* A subclass's instance is a Compiled too, so the type to test for is the one nearest `object`. */
static PyTypeObject *compiled_type_of(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    while (PyType_GetSlot(type, Py_tp_base) != &PyBaseObject_Type) {
        type = PyType_GetSlot(type, Py_tp_base);
    }
    return type;
}

PyObject *compiled_diff(PyObject *self, PyObject *arguments) {
    Compiled *newer = NULL;
    int is_declared_only = 0;
    if (!PyArg_ParseTuple(arguments, "O!p", compiled_type_of(self), &newer, &is_declared_only)) {
        return NULL;
    }
    assay_string json;
    assay_error error;
    PyThreadState *state = PyEval_SaveThread();
    assay_status status =
        assay_diff(((Compiled *)self)->contract, newer->contract,
                   is_declared_only ? ASSAY_DIFF_DECLARED_ONLY : 0, &json, &error);
    PyEval_RestoreThread(state);
    return status == ASSAY_OK ? take_string(&json) : raise_status(status, &error);
}
