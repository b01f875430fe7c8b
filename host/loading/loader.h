/* Finds the schemas that a schema references, in regular files and never on the network. */
#ifndef ASSAY_HOST_LOADING_LOADER_H
#define ASSAY_HOST_LOADING_LOADER_H

#include "base/table.h"
#include "gate/contract.h"
#include "host/files/source.h"
#include "host/loading/load_options.h"

typedef struct {
    const LoadOptions *options;
    const Schema
        *schema; /* Being compiled; the `$id`s of its documents say what lies beside them. */
    Arena arena;
    Table paths;   /* From the URI of each document to its path, as a string. */
    Table origins; /* From each path to the YamlDocument that json_file_decode gave. */
    Buffer path;   /* The one being tried. */
    Buffer text;   /* The latest answer. */
} Loader;

Loader loader_make(const LoadOptions *options, const Schema *schema);
void loader_free(Loader *loader);

/* Notes where the first document lies, and returns its file: URI; NO_TEXT if memory ran out. */
Text loader_add_root(Loader *loader, const char *path);

/* The path from which a document was read, or NULL. */
const char *loader_path_of(const Loader *loader, Text uri);

/* Where a note's place is in its file, which for YAML is not where it is in the JSON text. */
Position loader_position_of(const Loader *loader, const SchemaNote *note);

/* Reads a schema's JSON text into `loader->text`, and closes the source. Returns NULL, or the
 * problem; `*position` is set if that has a place in the file. */
const char *loader_read(Loader *loader, Source *source, const char *path, Position *position);

/* The `load` of a SchemaLoader whose context is a Loader. */
bool loader_load(void *context, Text uri, Text *text);

#endif
