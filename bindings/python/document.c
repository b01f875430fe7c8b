/* Reads a schema or a policy from an open file as the command does: JSON or YAML, in gzip or not.
 */
#include "binding.h"

#include <stdio.h>

#include "host/loading/side_file.h"

static void keep_error(void *context, const HostMessage *message) {
    assay_error *error = context;
    snprintf(error->message, sizeof error->message, "%.*s", TEXT_ARGUMENTS(message->text));
    error->line = message->position.line;
    error->column = message->position.column;
}

/* The file may be a pipe that another thread writes, so the GIL is given up. */
static bool read_whole(SideFile *file, int descriptor) {
    const char *problem = NULL;
    Source *source = source_open_descriptor(descriptor, &problem);
    if (!source) {
        PyErr_SetString(PyExc_OSError, problem);
        return false;
    }
    assay_error error = {0};
    Limits limits = DEFAULT_LIMITS;
    LoadOptions options = {.limits = &limits, .messenger = {keep_error, &error}};
    PyThreadState *state = PyEval_SaveThread();
    bool is_read = side_file_read_from(file, source, &options);
    PyEval_RestoreThread(state);
    if (!is_read) {
        raise_status(ASSAY_INVALID, &error);
    }
    return is_read;
}

PyObject *document_read(PyObject *module, PyObject *arguments) {
    (void)module;
    int descriptor = -1;
    const char *path = NULL;
    if (!PyArg_ParseTuple(arguments, "iy", &descriptor, &path)) {
        return NULL;
    }
    SideFile file = side_file_make(path, "the file");
    PyObject *json = read_whole(&file, descriptor) ? bytes_of(buffer_text(&file.text)) : NULL;
    side_file_free(&file);
    return json;
}

PyObject *document_locate(PyObject *module, PyObject *arguments) {
    (void)module;
    int descriptor = -1;
    const char *path = NULL;
    unsigned long long line = 0;
    unsigned long long column = 0;
    if (!PyArg_ParseTuple(arguments, "iyKK", &descriptor, &path, &line, &column)) {
        return NULL;
    }
    SideFile file = side_file_make(path, "the file");
    PyObject *place = NULL;
    if (read_whole(&file, descriptor)) {
        Position position = json_file_position(&file.origin, (Position){line, column});
        place = Py_BuildValue("KK", (unsigned long long)position.line,
                              (unsigned long long)position.column);
    }
    side_file_free(&file);
    return place;
}
