/* Shows a result's value to a Python function, and joins what that finds to the result. */
#include "binding.h"

static assay_status add_findings(const assay_result *result, PyObject *list) {
    assay_status status = ASSAY_OK;
    for (Py_ssize_t index = 0; status == ASSAY_OK && index < PyList_Size(list); index++) {
        const char *code = NULL;
        int severity = 0;
        const char *texts[2] = {NULL, NULL};
        Py_ssize_t lengths[2] = {0, 0};
        if (!PyArg_ParseTuple(PyList_GetItem(list, index), "siy#y#", &code, &severity, &texts[0],
                              &lengths[0], &texts[1], &lengths[1])) {
            return ASSAY_BAD_ARGUMENT;
        }
        status = assay_result_add_finding(result, code, (assay_severity)severity,
                                          (assay_text){texts[0], (size_t)lengths[0]},
                                          (assay_text){texts[1], (size_t)lengths[1]});
    }
    return status;
}

assay_status examine_result(PyObject *examiner, const assay_result *result) {
    if (!examiner || examiner == Py_None ||
        (!assay_result_valid(result) && assay_result_verdict(result) == ASSAY_VERDICT_FAIL)) {
        return ASSAY_OK;
    }
    assay_text value;
    assay_status status = assay_result_value_json(result, &value);
    if (status != ASSAY_OK || value.length == 0) {
        return status;
    }
    assay_text tool = assay_result_tool(result);
    PyGILState_STATE state = PyGILState_Ensure();
    PyObject *list = PyErr_Occurred() ? NULL
                                      : PyObject_CallFunction(examiner, "y#y#", tool.bytes,
                                                              (Py_ssize_t)tool.length, value.bytes,
                                                              (Py_ssize_t)value.length);
    status = list && PyList_Check(list) ? add_findings(result, list) : ASSAY_BAD_ARGUMENT;
    Py_XDECREF(list);
    PyGILState_Release(state);
    return status;
}
