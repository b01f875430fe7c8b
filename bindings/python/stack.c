/* Gives each call of the extension a stack that holds the deepest nesting that the limits allow.
 *
 * The core recurses, and a thread may have been started with far less stack than that takes. Each
 * thread finds the end of its stack once, so a call costs one comparison. Only a call that has too
 * little room left is run on a new thread, while its own thread waits without the GIL. */

#include "binding.h"

#include "host/parallel/threads.h"
#include "host/platform/platform.h"

#include <pthread.h>

enum {
    /* The core needs 512 KB at most. The rest is for the host, and for callbacks into Python. */
    NEEDED_BYTES = 768 << 10
};

static bool has_room(void) {
    static _Thread_local bool is_known;
    static _Thread_local uintptr_t end;
    if (!is_known) {
        end = thread_stack_end();
        is_known = true;
    }
    return (uintptr_t)__builtin_frame_address(0) - end >= NEEDED_BYTES;
}

typedef struct {
    PyCFunction function;
    PyObject *self;
    PyObject *arguments;
    PyObject *result;
    PyObject *exception[3]; /* Its type, value and traceback. */
} MovedCall;

static void *run_moved(void *context) {
    MovedCall *call = context;
    PyGILState_STATE state = PyGILState_Ensure();
    call->result = call->function(call->self, call->arguments);
    PyErr_Fetch(&call->exception[0], &call->exception[1], &call->exception[2]);
    PyGILState_Release(state);
    return NULL;
}

PyObject *call_with_room(PyCFunction function, PyObject *self, PyObject *arguments) {
    if (LIKELY(has_room())) {
        return function(self, arguments);
    }
    MovedCall call = {.function = function, .self = self, .arguments = arguments};
    pthread_t thread;
    PyThreadState *state = PyEval_SaveThread();
    bool has_started = thread_start(&thread, &DEFAULT_LIMITS, run_moved, &call);
    if (has_started) {
        pthread_join(thread, NULL);
    }
    PyEval_RestoreThread(state);
    if (!has_started) {
        return PyErr_Format(PyExc_RuntimeError,
                            "this thread's stack is too small, and no other thread would start");
    }
    PyErr_Restore(call.exception[0], call.exception[1], call.exception[2]);
    return call.result;
}
