/* Checks or validates some inputs. Results are first packed as bytes, which needs no GIL. */
#include "binding.h"

typedef enum {
    PART_RECORD,
    PART_VALUE,
    PART_FEEDBACK,
    PART_RECEIPT,
    PART_COUNT
} Part;

typedef struct {
    Py_ssize_t input;
    assay_verdict verdict;
    bool needs_approval;
    size_t lengths[PART_COUNT];
} Packed;

typedef struct {
    assay_reading reading;
    int validates;
    assay_signer signer; /* Its context is a Python function, or NULL. */
    Py_ssize_t input;    /* The one in hand. */
    Buffer results;      /* Packed */
    Buffer parts;
    assay_status status;
} Judging;

static bool call_signer(void *function, const uint8_t *message, size_t length,
                        uint8_t signature[ASSAY_SIGNATURE_SIZE]) {
    PyObject *made = PyObject_CallFunction(function, "y#", message, (Py_ssize_t)length);
    bool is_signed = made && PyBytes_Check(made) && PyBytes_Size(made) == ASSAY_SIGNATURE_SIZE;
    if (is_signed) {
        memcpy(signature, PyBytes_AsString(made), ASSAY_SIGNATURE_SIZE);
    }
    Py_XDECREF(made);
    return is_signed;
}

static void pack(void *context, const assay_result *result) {
    Judging *judging = context;
    assay_text parts[PART_COUNT] = {{NULL, 0}};
    assay_string receipt = {.bytes = NULL};
    assay_status status = judging->status;
    status = status == ASSAY_OK ? assay_result_json(result, &parts[PART_RECORD]) : status;
    status = status == ASSAY_OK ? assay_result_value_json(result, &parts[PART_VALUE]) : status;
    status = status == ASSAY_OK ? assay_result_feedback(result, &parts[PART_FEEDBACK]) : status;
    if (status == ASSAY_OK && judging->signer.context) {
        status = assay_result_receipt(result, &judging->signer, &receipt);
        parts[PART_RECEIPT] = (assay_text){receipt.bytes, receipt.length};
    }
    Packed packed = {
        judging->input, assay_result_verdict(result), assay_result_needs_approval(result), {0}};
    for (Part part = PART_RECORD; part < PART_COUNT; part++) {
        packed.lengths[part] = parts[part].length;
        buffer_append(&judging->parts, (Text){parts[part].bytes, parts[part].length});
    }
    buffer_append(&judging->results, (Text){(const char *)&packed, sizeof packed});
    assay_string_free(&receipt);
    judging->status = judging->parts.failed || judging->results.failed ? ASSAY_NO_MEMORY : status;
}

static void judge_each(Judging *judging, assay_checker *checker, const Text *texts,
                       Py_ssize_t count) {
    for (; judging->input < count && judging->status == ASSAY_OK; judging->input++) {
        Text text = texts[judging->input];
        const assay_result *result = NULL;
        assay_status status = judging->validates
                                  ? assay_validate(checker, text.bytes, text.length, &result)
                                  : assay_check_each(checker, text.bytes, text.length,
                                                     &judging->reading, pack, judging);
        if (status != ASSAY_OK) {
            judging->status = status;
        } else if (result) {
            pack(judging, result);
        }
    }
}

static PyObject *unpack(const Judging *judging) {
    size_t count = BUFFER_COUNT(&judging->results, Packed);
    const char *next = buffer_text(&judging->parts).bytes;
    PyObject *list = PyList_New((Py_ssize_t)count);
    for (size_t index = 0; list && index < count; index++) {
        const Packed *packed = &BUFFER_ITEMS(&judging->results, Packed)[index];
        const char *starts[PART_COUNT];
        Py_ssize_t sizes[PART_COUNT];
        for (Part part = PART_RECORD; part < PART_COUNT; next += packed->lengths[part++]) {
            starts[part] = next;
            sizes[part] = (Py_ssize_t)packed->lengths[part];
        }
        PyObject *item = Py_BuildValue("niiy#y#y#y#", packed->input, (int)packed->verdict,
                                       (int)packed->needs_approval, starts[0], sizes[0], starts[1],
                                       sizes[1], starts[2], sizes[2], starts[3], sizes[3]);
        if (!item || PyList_SetItem(list, (Py_ssize_t)index, item) < 0) {
            Py_CLEAR(list);
        }
    }
    return list;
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
        bool is_long = bytes >= LEAST_BYTES_WITHOUT_GIL && !judging->signer.context;
        PyThreadState *state = is_long ? PyEval_SaveThread() : NULL;
        judge_each(judging, checker, texts, count);
        if (state) {
            PyEval_RestoreThread(state);
        }
        compiled_give_checker(compiled, checker);
        results =
            judging->status == ASSAY_OK ? unpack(judging) : raise_status(judging->status, NULL);
    }
    Py_XDECREF(owners);
    PyMem_Free(texts);
    return results;
}

PyObject *compiled_judge(PyObject *self, PyObject *arguments) {
    Judging judging = {.signer.sign = call_signer,
                       .results = buffer_make(&system_allocator),
                       .parts = buffer_make(&system_allocator)};
    PyObject *inputs = NULL;
    const char *key = NULL;
    Py_ssize_t key_length = 0;
    if (!PyArg_ParseTuple(arguments, "O!pO&|Oy#", &PyTuple_Type, &inputs, &judging.validates,
                          reading_from_tuple, &judging.reading, &judging.signer.context, &key,
                          &key_length)) {
        return NULL;
    }
    if (key_length == ASSAY_KEY_SIZE) {
        memcpy(judging.signer.public_key, key, ASSAY_KEY_SIZE);
    }
    PyObject *results = judge_inputs((Compiled *)self, &judging, inputs);
    buffer_free(&judging.results);
    buffer_free(&judging.parts);
    return results;
}
