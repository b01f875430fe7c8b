/* The running program, its console and its threads on Windows. */
#include "host/platform/windows/system.h"

#include <stdlib.h>
#include <unistd.h>

/* A console's code pages outlast the program, so they are put back. 0 means that there is none. */
static UINT input_page_before;
static UINT output_page_before;

/* Windows answers Ctrl-C on a thread of its own, which takes this lock. */
static SRWLOCK interrupt_lock = SRWLOCK_INIT;
static void (*last_act)(void);

/* isatty would take the null device for a terminal. */
bool is_terminal(int descriptor) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(descriptor), &mode);
}

size_t terminal_columns(int descriptor) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(handle_of(descriptor), &screen)) {
        return 0;
    }
    return (size_t)(screen.srWindow.Right - screen.srWindow.Left) + 1;
}

bool terminal_is_taken(int descriptor) {
    (void)descriptor;
    return false;
}

static void restore_console(void) {
    if (output_page_before != 0) {
        SetConsoleCP(input_page_before);
        SetConsoleOutputCP(output_page_before);
    }
}

/* The lock is kept to the end. The exit status is that of Windows itself, where Wine would give 0.
 */
static BOOL WINAPI clean_up_and_die(DWORD event) {
    (void)event;
    AcquireSRWLockExclusive(&interrupt_lock);
    if (last_act) {
        last_act();
    }
    restore_console();
    return TerminateProcess(GetCurrentProcess(), CONTROL_C_EXIT);
}

static void allow_escape_sequences(int descriptor) {
    DWORD mode = 0;
    if (GetConsoleMode(handle_of(descriptor), &mode)) {
        SetConsoleMode(handle_of(descriptor), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
}

/* The C library keeps the numbers of closed standard streams by itself. Arguments and paths are
 * UTF-8 because program.manifest asks for that. */
bool program_prepare(void) {
    allow_escape_sequences(STDOUT_FILENO);
    allow_escape_sequences(STDERR_FILENO);
    bool uses_console =
        is_terminal(STDIN_FILENO) || is_terminal(STDOUT_FILENO) || is_terminal(STDERR_FILENO);
    /* Of two programs in a pipeline, only the first changes the console and puts it back. */
    if (uses_console && GetConsoleOutputCP() != CP_UTF8) {
        input_page_before = GetConsoleCP();
        output_page_before = GetConsoleOutputCP();
        SetConsoleCP(CP_UTF8);
        SetConsoleOutputCP(CP_UTF8);
    }
    SetConsoleCtrlHandler(clean_up_and_die, TRUE);
    return atexit(restore_console) == 0;
}

void program_append_path(Buffer *out) {
    char path[LONGEST_PATH];
    DWORD length = GetModuleFileNameA(NULL, path, sizeof path);
    buffer_append(out, (Text){path, length < sizeof path ? length : 0});
}

void interrupts_hold(void (*clean_up)(void)) {
    AcquireSRWLockExclusive(&interrupt_lock);
    last_act = clean_up;
}

void interrupts_release(void) {
    ReleaseSRWLockExclusive(&interrupt_lock);
}

unsigned core_count(void) {
    DWORD_PTR allowed = 0;
    DWORD_PTR present = 0;
    bool is_known = GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) && allowed != 0;
    return is_known ? (unsigned)__builtin_popcountll(allowed) : 1;
}

uintptr_t thread_stack_end(void) {
    ULONG_PTR lowest = 0;
    ULONG_PTR highest = 0;
    GetCurrentThreadStackLimits(&lowest, &highest);
    return lowest;
}
