/* Keeps results as bytes, which needs no GIL, and later makes tuples of them. */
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
    unsigned rank;
    size_t lengths[PART_COUNT];
} Packed;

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

void packing_add(void *context, const assay_result *result) {
    Packing *packing = context;
    assay_text parts[PART_COUNT] = {{NULL, 0}};
    assay_string receipt = {.bytes = NULL};
    assay_status status = packing->status;
    status = status == ASSAY_OK ? examine_result(packing->examiner, result) : status;
    status = status == ASSAY_OK ? assay_result_json(result, &parts[PART_RECORD]) : status;
    status = status == ASSAY_OK ? assay_result_value_json(result, &parts[PART_VALUE]) : status;
    status = status == ASSAY_OK ? assay_result_feedback(result, &parts[PART_FEEDBACK]) : status;
    if (status == ASSAY_OK && packing->signer.context) {
        status = assay_result_receipt(result, &packing->signer, &receipt);
        parts[PART_RECEIPT] = (assay_text){receipt.bytes, receipt.length};
    }
    Packed packed = {packing->input,
                     assay_result_verdict(result),
                     assay_result_needs_approval(result),
                     assay_result_rank(result),
                     {0}};
    for (Part part = PART_RECORD; part < PART_COUNT; part++) {
        packed.lengths[part] = parts[part].length;
        buffer_append(&packing->parts, (Text){parts[part].bytes, parts[part].length});
    }
    buffer_append(&packing->results, (Text){(const char *)&packed, sizeof packed});
    assay_string_free(&receipt);
    packing->status = packing->parts.failed || packing->results.failed ? ASSAY_NO_MEMORY : status;
}

PyObject *packing_take(Packing *packing) {
    if (packing->status != ASSAY_OK) {
        return raise_status(packing->status, NULL);
    }
    size_t count = BUFFER_COUNT(&packing->results, Packed);
    const char *next = buffer_text(&packing->parts).bytes;
    PyObject *list = PyList_New((Py_ssize_t)count);
    for (size_t index = 0; list && index < count; index++) {
        const Packed *packed = &BUFFER_ITEMS(&packing->results, Packed)[index];
        const char *starts[PART_COUNT];
        Py_ssize_t sizes[PART_COUNT];
        for (Part part = PART_RECORD; part < PART_COUNT; next += packed->lengths[part++]) {
            starts[part] = next;
            sizes[part] = (Py_ssize_t)packed->lengths[part];
        }
        PyObject *item =
            Py_BuildValue("niiIy#y#y#y#", packed->input, (int)packed->verdict,
                          (int)packed->needs_approval, packed->rank, starts[0], sizes[0], starts[1],
                          sizes[1], starts[2], sizes[2], starts[3], sizes[3]);
        if (!item || PyList_SetItem(list, (Py_ssize_t)index, item) < 0) {
            Py_CLEAR(list);
        }
    }
    buffer_clear(&packing->results);
    buffer_clear(&packing->parts);
    return list;
}

Packing packing_make(void) {
    return (Packing){.signer.sign = call_signer,
                     .results = buffer_make(&system_allocator),
                     .parts = buffer_make(&system_allocator)};
}

void packing_free(Packing *packing) {
    buffer_free(&packing->results);
    buffer_free(&packing->parts);
}

void packing_set_key(Packing *packing, const char *key, Py_ssize_t length) {
    if (length == ASSAY_KEY_SIZE) {
        memcpy(packing->signer.public_key, key, ASSAY_KEY_SIZE);
    }
}
