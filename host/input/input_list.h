/* The files that a run reads: those named, and those in the folders named. */
#ifndef ASSAY_HOST_INPUT_INPUT_LIST_H
#define ASSAY_HOST_INPUT_INPUT_LIST_H

#include "base/arena.h"
#include "base/buffer.h"

/* An input as it was named, and its share of the files: several for a folder. */
typedef struct {
    const char *name;
    size_t first;
    size_t count;
} NamedInput;

typedef struct {
    Buffer files; /* const char *; "-" is standard input. */
    Buffer named; /* NamedInput */
    Arena paths;  /* Of the files that were found in folders. */
} InputList;

/* Files that are no input, though they may lie in a folder of inputs. Either may be NULL. */
typedef struct {
    const char *schema; /* It may end in a #/pointer. */
    const char *policy;
    const char *context;
} OwnFiles;

InputList input_list_make(void);
void input_list_free(InputList *list);

/* Adds a file, whose name is borrowed, or the files of a folder. A folder that gives none, or can't
 * be listed, is added itself, so that it is reported in its turn. False if memory ran out. */
bool input_list_add(InputList *list, const char *name, OwnFiles own);

/* Whether the path leads to a regular file that is an input, by any name or as standard input. */
bool input_list_holds(const InputList *list, const char *path);

#endif
