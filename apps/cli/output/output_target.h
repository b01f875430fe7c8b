/* Where an output's path leads, and whether that is a file which the command needs. */
#ifndef ASSAY_CLI_OUTPUT_OUTPUT_TARGET_H
#define ASSAY_CLI_OUTPUT_OUTPUT_TARGET_H

#include "cli/settings.h"
#include "host/platform/platform.h"

typedef struct {
    Buffer path;   /* With symbolic links followed, so that a rename leaves them as they are. */
    int inherited; /* The descriptor that "-", /dev/stdout or /dev/fd/N stands for; or -1. */
    bool exists;
    FileStatus status; /* Of the file, or while there is none, of its folder. */
} OutputTarget;

/* Returns 0, or the error's number. Either way the caller frees `target->path`. */
int output_target_find(OutputTarget *target, const char *path);

Text output_target_folder(const OutputTarget *target);

/* Whether it is written as it is, having no content that a rename could replace. */
bool output_target_is_stream(const OutputTarget *target);

/* Devices such as /dev/null and a terminal may be shared, and never collide. */
bool output_targets_collide(const OutputTarget *left, const OutputTarget *right);

/* Whether it is the file, pipe or device that a descriptor is open on. */
bool output_target_is_open_as(const OutputTarget *target, int descriptor);

/* Whether it is an input, by any name. */
bool output_target_is_input(OutputTarget *target, const Settings *settings);

/* For another file that was read, whose `role` is such as "the schema". False, after a complaint,
 * if an output option or a standard stream leads to it. */
bool output_targets_spare(const Settings *settings, const char *path, const char *role);

#endif
