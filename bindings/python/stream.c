/* The type Stream: one reply, checked while it arrives. It keeps the GIL, which so guards it.
 *
 * A str may end in the first half of a surrogate pair, which has no UTF-8 of its own. That half is
 * held back until the next piece shows whether the second half follows. */
#include "binding.h"

#include "text/utf8.h"

enum {
    HALF_BYTES = 3,
    FIRST_HALF = 0xA0,
    SECOND_HALF = 0xB0,
};

typedef struct {
    PyObject head;
    PyObject *compiled;
    PyObject *event_json; /* A function that gives an event's JSON, or None to pass over it. */
    assay_stream *stream;
    assay_piece str_kind;
    assay_piece bytes_kind;
    char half[HALF_BYTES];
    bool holds_half;
} LiveStream;

static PyObject *create(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
    (void)keywords;
    PyObject *compiled = NULL;
    PyObject *event_json = NULL;
    assay_reading reading;
    assay_stream_options options = ASSAY_STREAM_OPTIONS_INIT;
    Py_ssize_t runaway_bytes = 0;
    int allows_runaway = 0;
    int has_untagged_reasoning = 0;
    if (!PyArg_ParseTuple(arguments, "OO&znppO", &compiled, reading_from_tuple, &reading,
                          &options.elements, &runaway_bytes, &allows_runaway,
                          &has_untagged_reasoning, &event_json)) {
        return NULL;
    }
    options.reading = &reading;
    options.runaway_bytes = (size_t)runaway_bytes;
    options.flags = (allows_runaway ? ASSAY_STREAM_ALLOW_RUNAWAY : 0) |
                    (has_untagged_reasoning ? ASSAY_STREAM_UNTAGGED_REASONING : 0);
    LiveStream *live = (LiveStream *)PyType_GenericAlloc(type, 0);
    if (!live) {
        return NULL;
    }
    live->compiled = Py_NewRef(compiled);
    live->event_json = Py_NewRef(event_json);
    live->str_kind = reading.envelope == ASSAY_ENVELOPE_NONE   ? ASSAY_PIECE_TEXT
                     : reading.envelope == ASSAY_ENVELOPE_AUTO ? ASSAY_PIECE_AUTO
                                                               : ASSAY_PIECE_WIRE;
    bool is_unstated = reading.flags & ASSAY_READING_REFUSE_RESPONSES;
    live->bytes_kind = is_unstated ? ASSAY_PIECE_AUTO : live->str_kind;
    assay_status status =
        assay_stream_create(((Compiled *)compiled)->contract, &options, &live->stream);
    if (status != ASSAY_OK) {
        Py_DECREF(live);
        return raise_status(status, NULL);
    }
    return (PyObject *)live;
}

static void deallocate(PyObject *self) {
    LiveStream *live = (LiveStream *)self;
    PyTypeObject *type = Py_TYPE(self);
    assay_stream_free(live->stream);
    Py_DECREF(live->event_json);
    Py_DECREF(live->compiled);
    ((freefunc)PyType_GetSlot(type, Py_tp_free))(self);
    Py_DECREF(type);
}

static bool is_half(const char *bytes, unsigned which) {
    return (uint8_t)bytes[0] == 0xED && ((uint8_t)bytes[1] & 0xF0u) == which;
}

/* The ten bits that a half adds to its code point. */
static uint32_t bits_of_half(const char *bytes) {
    return ((uint8_t)bytes[1] & 0x0Fu) << 6 | ((uint8_t)bytes[2] & 0x3Fu);
}

/* Feeds the half that is held: with its second half, taken from `next`, or else alone. */
static assay_status release_half(LiveStream *live, Text *next) {
    if (!live->holds_half) {
        return ASSAY_OK;
    }
    live->holds_half = false;
    if (next->length < HALF_BYTES || !is_half(next->bytes, SECOND_HALF)) {
        return assay_stream_feed(live->stream, live->str_kind, live->half, HALF_BYTES);
    }
    char whole[4];
    uint32_t point = 0x10000 + (bits_of_half(live->half) << 10 | bits_of_half(next->bytes));
    *next = text_slice(*next, HALF_BYTES, next->length);
    return assay_stream_feed(live->stream, live->str_kind, whole, utf8_encode(point, whole));
}

static assay_status feed_text(LiveStream *live, Text text, bool is_str) {
    if (text.length == 0) {
        return ASSAY_OK;
    }
    assay_status status = release_half(live, &text);
    if (status != ASSAY_OK) {
        return status;
    }
    if (is_str && text.length >= HALF_BYTES &&
        is_half(text.bytes + text.length - HALF_BYTES, FIRST_HALF)) {
        text.length -= HALF_BYTES;
        memcpy(live->half, text.bytes + text.length, HALF_BYTES);
        live->holds_half = true;
    }
    /* The first piece settles the kind, so that str and bytes can be mixed. */
    live->str_kind = live->bytes_kind = is_str ? live->str_kind : live->bytes_kind;
    status = assay_stream_feed(live->stream, live->str_kind, text.bytes, text.length);
    live->holds_half &= status == ASSAY_OK;
    return status;
}

static PyObject *can_pass(PyObject *self, void *unused) {
    (void)unused;
    return PyBool_FromLong(assay_stream_can_pass(((LiveStream *)self)->stream));
}

static PyObject *feed(PyObject *self, PyObject *piece) {
    LiveStream *live = (LiveStream *)self;
    bool is_str = PyUnicode_Check(piece);
    bool is_text =
        is_str || PyBytes_Check(piece) || PyByteArray_Check(piece) || PyMemoryView_Check(piece);
    Text text;
    PyObject *owner = is_text ? input_text(piece, &text)
                              : PyObject_CallFunctionObjArgs(live->event_json, piece, NULL);
    if (!owner) {
        return NULL;
    }
    assay_status status = ASSAY_OK;
    if (is_text) {
        status = feed_text(live, text, is_str);
    } else if (PyBytes_Check(owner)) {
        status = assay_stream_feed(live->stream, ASSAY_PIECE_EVENT, PyBytes_AsString(owner),
                                   (size_t)PyBytes_Size(owner));
    }
    Py_DECREF(owner);
    if (status == ASSAY_BAD_ARGUMENT) {
        return PyErr_Format(PyExc_ValueError,
                            "a stream takes either text or events, and neither once finished");
    }
    return status == ASSAY_OK ? can_pass(self, NULL) : raise_status(status, NULL);
}

static PyObject *partial(PyObject *self, PyObject *unused) {
    (void)unused;
    assay_text json;
    assay_status status = assay_stream_partial(((LiveStream *)self)->stream, &json);
    return status == ASSAY_OK ? bytes_of((Text){json.bytes, json.length})
                              : raise_status(status, NULL);
}

static PyObject *next_element(PyObject *self, PyObject *unused) {
    (void)unused;
    assay_text pointer;
    assay_text json;
    assay_status status = assay_stream_next_element(((LiveStream *)self)->stream, &pointer, &json);
    if (status != ASSAY_OK) {
        return raise_status(status, NULL);
    }
    if (json.length == 0) {
        Py_RETURN_NONE;
    }
    return Py_BuildValue("NN", bytes_of((Text){pointer.bytes, pointer.length}),
                         bytes_of((Text){json.bytes, json.length}));
}

static PyObject *finish(PyObject *self, PyObject *examiner) {
    LiveStream *live = (LiveStream *)self;
    Text nothing = TEXT("");
    Packing packing = packing_make();
    packing.examiner = examiner;
    assay_status status = release_half(live, &nothing);
    if (status == ASSAY_OK) {
        status = assay_stream_finish_each(live->stream, packing_add, &packing);
    }
    PyObject *results = status == ASSAY_OK ? packing_take(&packing) : raise_status(status, NULL);
    packing_free(&packing);
    return results;
}

WITH_ROOM(feed)
WITH_ROOM(partial)
WITH_ROOM(next_element)
WITH_ROOM(finish)

static PyMethodDef methods[] = {
    {"feed", feed_with_room, METH_O,
     "feed($self, piece, /)\n--\n\nTakes a str, bytes, or a provider's event as a dict or an SDK's "
     "object. It is true while the reply can still pass."},
    {"_partial", partial_with_room, METH_NOARGS, NULL},
    {"_next_element", next_element_with_room, METH_NOARGS, NULL},
    {"_finish", finish_with_room, METH_O, NULL},
    {NULL, NULL, 0, NULL},
};

static PyGetSetDef properties[] = {
    {"can_pass", can_pass, NULL, "False once the stream has stopped. True promises nothing.", NULL},
    {NULL, NULL, NULL, NULL, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_new, (void *)create},
    {Py_tp_dealloc, (void *)deallocate},
    {Py_tp_methods, methods},
    {Py_tp_getset, properties},
    {0, NULL},
};

PyType_Spec stream_spec = {"assay._core.Stream", sizeof(LiveStream), 0,
                           Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots};
