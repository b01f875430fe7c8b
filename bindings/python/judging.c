/* Checks or validates some inputs. */
#include "binding.h"

typedef struct {
    assay_reading reading;
    int validates;
    Packing packing;
} Judging;

static void judge_each(Judging *judging, assay_checker *checker, const Text *texts,
                       Py_ssize_t count) {
    Packing *packing = &judging->packing;
    for (; packing->input < count && packing->status == ASSAY_OK; packing->input++) {
        Text text = texts[packing->input];
        const assay_result *result = NULL;
        assay_status status = judging->validates
                                  ? assay_validate(checker, text.bytes, text.length, &result)
                                  : assay_check_each(checker, text.bytes, text.length,
                                                     &judging->reading, packing_add, packing);
        if (status != ASSAY_OK) {
            packing->status = status;
        } else if (result) {
            packing_add(packing, result);
        }
    }
}

/* Returns a list of the texts' owners. */
static PyObject *read_inputs(PyObject *inputs, Text *texts, size_t *bytes) {
    PyObject *owners = PyList_New(PyTuple_Size(inputs));
    for (Py_ssize_t index = 0; owners && index < PyTuple_Size(inputs); index++) {
        PyObject *owner = input_text(PyTuple_GetItem(inputs, index), &texts[index]);
        if (!owner || PyList_SetItem(owners, index, owner) < 0) {
            Py_CLEAR(owners);
        }
        *bytes += texts[index].length;
    }
    return owners;
}

static PyObject *judge_inputs(Compiled *compiled, Judging *judging, PyObject *inputs) {
    Py_ssize_t count = PyTuple_Size(inputs);
    Text *texts = PyMem_Calloc((size_t)count + 1, sizeof *texts);
    if (!texts) {
        return PyErr_NoMemory();
    }
    size_t bytes = 0;
    PyObject *owners = read_inputs(inputs, texts, &bytes);
    assay_checker *checker = owners ? compiled_take_checker(compiled) : NULL;
    PyObject *results = NULL;
    if (checker) {
        bool is_long = bytes >= LEAST_BYTES_WITHOUT_GIL && !judging->packing.signer.context;
        PyThreadState *state = is_long ? PyEval_SaveThread() : NULL;
        judge_each(judging, checker, texts, count);
        if (state) {
            PyEval_RestoreThread(state);
        }
        compiled_give_checker(compiled, checker);
        results = packing_take(&judging->packing);
    }
    Py_XDECREF(owners);
    PyMem_Free(texts);
    return results;
}

PyObject *compiled_judge(PyObject *self, PyObject *arguments) {
    Judging judging = {.packing = packing_make()};
    PyObject *inputs = NULL;
    const char *key = NULL;
    Py_ssize_t key_length = 0;
    if (!PyArg_ParseTuple(arguments, "O!pO&O|Oy#", &PyTuple_Type, &inputs, &judging.validates,
                          reading_from_tuple, &judging.reading, &judging.packing.examiner,
                          &judging.packing.signer.context, &key, &key_length)) {
        return NULL;
    }
    packing_set_key(&judging.packing, key, key_length);
    PyObject *results = judge_inputs((Compiled *)self, &judging, inputs);
    packing_free(&judging.packing);
    return results;
}

PyObject *compiled_scan(PyObject *self, PyObject *arguments) {
    const char *text = NULL;
    Py_ssize_t length = 0;
    if (!PyArg_ParseTuple(arguments, "y#", &text, &length)) {
        return NULL;
    }
    assay_checker *checker = compiled_take_checker((Compiled *)self);
    if (!checker) {
        return NULL;
    }
    Packing packing = packing_make();
    const assay_result *result = NULL;
    PyThreadState *state = length >= LEAST_BYTES_WITHOUT_GIL ? PyEval_SaveThread() : NULL;
    packing.status = assay_scan(checker, text, (size_t)length, &result);
    if (state) {
        PyEval_RestoreThread(state);
    }
    if (result) {
        packing_add(&packing, result);
    }
    compiled_give_checker((Compiled *)self, checker);
    PyObject *results = packing_take(&packing);
    packing_free(&packing);
    return results;
}
