/* The files that a command writes. Each appears whole or not at all: it is written under a
 * temporary name, and any older one stays until the rename. Pipes and devices are written as they
 * are. Every failure is complained of here.
 *
 *     OutputFile files[] = {{.option = "summary", .path = settings->summary_path}};
 *     if (output_files_open(files, 1, settings) && output_file_write(&files[0], &text)) {
 *         is_done = output_files_commit(files, 1);
 *     }
 *     output_files_close(files, 1);
 */
#ifndef ASSAY_CLI_OUTPUT_OUTPUT_FILE_H
#define ASSAY_CLI_OUTPUT_OUTPUT_FILE_H

#include "cli/output/output_target.h"

/* The caller sets the first three members and zeroes the rest. */
typedef struct {
    const char *option; /* That names it, without the dashes. */
    const char *path;   /* NULL if it is not asked for; then what is written to it is dropped. */
    bool is_revised;    /* Its head is written again at the end, so a stream gets it only then. */

    OutputTarget target;
    Buffer temporary; /* The path, while there is such a file. */
    int draft;        /* The descriptor of that file, or -1; */
    int stream;       /* of the pipe or device, or -1. */
    bool is_terminal;
} OutputFile;

/* Refuses, before anything is made, a file that is an input or another output. The schemas
 * are guarded as they are loaded. Whatever this returns, output_files_close must follow. */
bool output_files_open(OutputFile *files, size_t count, const Settings *settings);

/* If so, what is meant for people belongs on standard error. */
bool output_files_use_standard_output(const OutputFile *files, size_t count);

/* Appends the buffer and empties it. False if that failed or the buffer is incomplete. */
bool output_file_write(OutputFile *file, Buffer *bytes);

/* Likewise, but over the start of a file that `is_revised`. Nothing is appended afterwards. */
bool output_file_revise_head(OutputFile *file, Buffer *bytes);

/* Brings all that was written to the disk or the stream. Older files are still untouched. */
bool output_files_finish(OutputFile *files, size_t count);

/* Finishes the files, if that is still to do, and gives them their names if all are whole. */
bool output_files_commit(OutputFile *files, size_t count);

/* Removes whatever was not committed. */
void output_files_close(OutputFile *files, size_t count);

#endif
