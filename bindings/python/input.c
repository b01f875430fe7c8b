/* Turns Python's values into JSON text. Whatever JSON can't hold is refused, with its place. */
#include "binding.h"

#include "base/limits.h"
#include "text/double.h"
#include "json/pointer.h"
#include "json/writer.h"

/* A value, and the way to it. The links live on the stack. */
typedef struct Place {
    const struct Place *outer;
    PyObject *value;
    Text name; /* NO_TEXT for an item. */
    Py_ssize_t index;
    uint32_t depth;
} Place;

static void write_pointer(Buffer *out, const Place *place) {
    if (!place->outer) {
        return;
    }
    write_pointer(out, place->outer);
    if (place->name.bytes) {
        pointer_append_name(out, place->name);
    } else {
        pointer_append_index(out, (size_t)place->index);
    }
}

/* `format` has %R or %S for `what`, and then %s for the pointer. */
static bool refuse(const Place *place, PyObject *kind, const char *format, PyObject *what) {
    Buffer pointer = buffer_make(&system_allocator);
    write_pointer(&pointer, place);
    PyErr_Format(kind, format, what, buffer_string(&pointer));
    buffer_free(&pointer);
    return false;
}

/* Half a surrogate pair is passed on, for the core to judge. */
static PyObject *utf8_of(PyObject *string, Text *text) {
    Py_ssize_t length = 0;
    const char *bytes = PyUnicode_AsUTF8AndSize(string, &length);
    if (bytes) {
        *text = (Text){bytes, (size_t)length};
        return Py_NewRef(string);
    }
    PyErr_Clear();
    PyObject *encoded = PyUnicode_AsEncodedString(string, "utf-8", "surrogatepass");
    if (encoded) {
        *text = (Text){PyBytes_AsString(encoded), (size_t)PyBytes_Size(encoded)};
    }
    return encoded;
}

static bool write_string(Buffer *out, PyObject *string) {
    Text text;
    PyObject *owner = utf8_of(string, &text);
    if (owner) {
        json_write_string(out, text);
    }
    Py_XDECREF(owner);
    return owner;
}

/* A Decimal, or an int too long for a machine word. Decimal spells any number of digits. */
static bool write_exact_number(Buffer *out, const Place *place) {
    PyObject *module = PyImport_ImportModule("decimal");
    PyObject *type = module ? PyObject_GetAttrString(module, "Decimal") : NULL;
    bool is_number =
        type && (PyLong_Check(place->value) || PyObject_IsInstance(place->value, type) > 0);
    PyObject *number = is_number ? PyObject_CallFunctionObjArgs(type, place->value, NULL) : NULL;
    PyObject *spelt = number ? PyObject_Str(number) : NULL;
    const char *digits = spelt ? PyUnicode_AsUTF8AndSize(spelt, NULL) : NULL;
    if (digits && ascii_is_digit(digits[digits[0] == '-'])) {
        buffer_append_string(out, digits);
    } else if (digits) {
        refuse(place, PyExc_ValueError, "%S at \"%s\" is not JSON", number);
    } else if (!PyErr_Occurred()) {
        refuse(place, PyExc_TypeError, "%R at \"%s\" is not JSON",
               (PyObject *)Py_TYPE(place->value));
    }
    Py_XDECREF(spelt);
    Py_XDECREF(number);
    Py_XDECREF(type);
    Py_XDECREF(module);
    return !PyErr_Occurred();
}

static bool write_integer(Buffer *out, const Place *place) {
    int overflow = 0;
    long long number = PyLong_AsLongLongAndOverflow(place->value, &overflow);
    if (overflow) {
        return write_exact_number(out, place);
    }
    buffer_format(out, "%lld", number);
    return true;
}

/* A whole float keeps its point, which matters in draft 4. */
static bool write_float(Buffer *out, const Place *place) {
    double number = PyFloat_AsDouble(place->value);
    if (!__builtin_isfinite(number)) {
        return refuse(place, PyExc_ValueError, "%S at \"%s\" is not JSON", place->value);
    }
    char digits[DOUBLE_TEXT_BYTES];
    Text text = {digits, double_print(number, digits)};
    buffer_append(out, text);
    if (text_find_byte(text, '.') == TEXT_NOT_FOUND &&
        text_find_byte(text, 'e') == TEXT_NOT_FOUND) {
        buffer_append_string(out, ".0");
    }
    return true;
}

static bool write_value(Buffer *out, const Place *place);

static bool write_items(Buffer *out, const Place *place) {
    bool is_written = true;
    buffer_append_byte(out, '[');
    for (Py_ssize_t index = 0; is_written && index < PySequence_Size(place->value); index++) {
        Place item = {place, PySequence_GetItem(place->value, index), NO_TEXT, index,
                      place->depth + 1};
        json_write_comma(out);
        is_written = item.value && write_value(out, &item);
        Py_XDECREF(item.value);
    }
    buffer_append_byte(out, ']');
    return is_written && !PyErr_Occurred();
}

static bool write_members(Buffer *out, const Place *place) {
    Place member = {.outer = place, .depth = place->depth + 1};
    PyObject *key = NULL;
    bool is_written = true;
    buffer_append_byte(out, '{');
    for (Py_ssize_t next = 0;
         is_written && PyDict_Next(place->value, &next, &key, &member.value);) {
        if (!PyUnicode_Check(key)) {
            return refuse(place, PyExc_TypeError, "the key %R at \"%s\" is not a str", key);
        }
        PyObject *name = utf8_of(key, &member.name);
        if (!name) {
            return false;
        }
        Py_INCREF(member.value);
        json_write_comma(out);
        json_write_string(out, member.name);
        buffer_append_byte(out, ':');
        is_written = write_value(out, &member);
        Py_DECREF(member.value);
        Py_DECREF(name);
    }
    buffer_append_byte(out, '}');
    return is_written;
}

/* Only a value that goes too deep is searched for a cycle, so others pay nothing for it. */
static bool refuse_depth(const Place *place) {
    const Place *repeated = NULL;
    for (const Place *inner = place; inner; inner = inner->outer) {
        for (const Place *outer = inner->outer; outer; outer = outer->outer) {
            repeated = outer->value == inner->value ? inner : repeated;
        }
    }
    if (repeated) {
        return refuse(repeated, PyExc_ValueError, "a cycle through %R at \"%s\" is not JSON",
                      (PyObject *)Py_TYPE(repeated->value));
    }
    PyErr_Format(PyExc_ValueError, "the value is nested deeper than %u", DEFAULT_LIMITS.depth);
    return false;
}

static bool write_value(Buffer *out, const Place *place) {
    PyObject *value = place->value;
    if (PyUnicode_Check(value)) {
        return write_string(out, value);
    }
    if (value == Py_None || PyBool_Check(value)) {
        buffer_append_string(out, value == Py_None ? "null" : value == Py_True ? "true" : "false");
        return true;
    }
    if (PyLong_Check(value)) {
        return write_integer(out, place);
    }
    if (PyDict_Check(value) || PyList_Check(value) || PyTuple_Check(value)) {
        if (place->depth == DEFAULT_LIMITS.depth) {
            return refuse_depth(place);
        }
        return PyDict_Check(value) ? write_members(out, place) : write_items(out, place);
    }
    return PyFloat_Check(value) ? write_float(out, place) : write_exact_number(out, place);
}

PyObject *input_serialize(PyObject *value) {
    Buffer out = buffer_make(&system_allocator);
    PyObject *bytes = NULL;
    if (write_value(&out, &(Place){.value = value})) {
        bytes = out.failed ? PyErr_NoMemory()
                           : PyBytes_FromStringAndSize(out.bytes, (Py_ssize_t)out.length);
    }
    buffer_free(&out);
    return bytes;
}

PyObject *input_text(PyObject *input, Text *text) {
    if (PyUnicode_Check(input)) {
        return utf8_of(input, text);
    }
    /* Bytes that can change are copied, since another thread may run meanwhile. */
    bool is_bytes = PyBytes_Check(input) || PyByteArray_Check(input) || PyMemoryView_Check(input);
    PyObject *bytes = is_bytes ? PyBytes_FromObject(input) : input_serialize(input);
    if (bytes) {
        *text = (Text){PyBytes_AsString(bytes), (size_t)PyBytes_Size(bytes)};
    }
    return bytes;
}
