/* Maps a URI to a path: by a Resolution, as a file: URI, or by its place relative to an `$id`. */
#include "host/loading/loader.h"

#include "host/decoding/decoding.h"
#include "host/loading/json_file.h"
#include "host/platform/platform.h"
#include "text/uri.h"

Loader loader_make(const LoadOptions *options, const Schema *schema) {
    return (Loader){.options = options,
                    .schema = schema,
                    .arena = arena_make(&system_allocator),
                    .path = buffer_make(&system_allocator),
                    .text = buffer_make(&system_allocator)};
}

void loader_free(Loader *loader) {
    arena_free(&loader->arena);
    buffer_free(&loader->path);
    buffer_free(&loader->text);
}

/* Returns a lasting copy of the URI, or NO_TEXT. */
static Text remember_path(Loader *loader, Text uri, Text path) {
    Text key = arena_copy_text(&loader->arena, uri);
    void **slot = key.bytes ? table_slot(&loader->paths, &loader->arena, NULL, key) : NULL;
    if (!slot) {
        return NO_TEXT;
    }
    *slot = (void *)arena_copy_text(&loader->arena, path).bytes;
    return key;
}

Text loader_add_root(Loader *loader, const char *path) {
    Buffer absolute = buffer_make(&system_allocator);
    Buffer spelled = buffer_make(&system_allocator);
    Buffer uri = buffer_make(&system_allocator);
    buffer_append(&spelled, TEXT("file://"));
    path_append_for_uri(&absolute, path);
    uri_encode_path(&spelled, buffer_text(&absolute));
    uri_resolve(&uri, TEXT(""), buffer_text(&spelled));
    Text kept = absolute.failed || spelled.failed || uri.failed
                    ? NO_TEXT
                    : remember_path(loader, buffer_text(&uri), text_from_string(path));
    buffer_free(&absolute);
    buffer_free(&spelled);
    buffer_free(&uri);
    return kept;
}

const char *loader_path_of(const Loader *loader, Text uri) {
    return table_get(&loader->paths, NULL, uri);
}

Position loader_position_of(const Loader *loader, const SchemaNote *note) {
    const char *path = loader_path_of(loader, note->uri);
    const YamlDocument *origin =
        path ? table_get(&loader->origins, NULL, text_from_string(path)) : NULL;
    return origin ? json_file_position(origin, note->position) : note->position;
}

const char *loader_read(Loader *loader, Source *source, const char *path, Position *position) {
    Buffer *text = &loader->text;
    const Limits *limits = loader->options->limits;
    buffer_clear(text);
    source = decoding_open(source);
    const char *problem =
        !source ? "out of memory" : source_drain(source, text, limits->schema_bytes);
    if (problem) {
        return problem;
    }
    if (text->length > limits->schema_bytes) {
        return WITH_OPTION(limits->surface, "the schema is larger than the limit",
                           OPTION_MAX_SCHEMA_BYTES);
    }
    YamlDocument *origin = ARENA_NEW(&loader->arena, YamlDocument);
    Text key = arena_copy_text(&loader->arena, text_from_string(path));
    void **slot = key.bytes ? table_slot(&loader->origins, &loader->arena, NULL, key) : NULL;
    if (!origin || !slot) {
        return "out of memory";
    }
    *slot = origin;
    if (!json_file_decode(text, key, limits->depth, &loader->arena, origin)) {
        *position = origin->position;
    }
    return origin->problem;
}

/* Reads the file at `loader->path`. If it can't, `loader->text` says why. */
static bool read_path(Loader *loader) {
    const char *path = buffer_string(&loader->path);
    const char *problem = "not a file's name";
    Position position = {0, 0};
    if (strlen(path) == loader->path.length) {
        Source *source = source_open_regular_file(path, &problem);
        problem = source ? loader_read(loader, source, path, &position) : problem;
    }
    if (problem) {
        buffer_clear(&loader->text);
        buffer_append_string(&loader->text, path);
        if (position.line > 0) {
            buffer_format(&loader->text, ":%llu:%llu", (unsigned long long)position.line,
                          (unsigned long long)position.column);
        }
        buffer_format(&loader->text, ": %s", problem);
    }
    return !problem;
}

/* The longest prefix wins. */
static bool locate_by_resolution(Loader *loader, Text uri) {
    const Resolution *best = NULL;
    for (size_t index = 0; index < loader->options->resolution_count; index++) {
        const Resolution *resolution = &loader->options->resolutions[index];
        if (text_starts_with(uri, resolution->prefix) &&
            (!best || resolution->prefix.length >= best->prefix.length)) {
            best = resolution;
        }
    }
    if (!best) {
        return false;
    }
    Text rest = text_from(uri, best->prefix.length);
    buffer_append_string(&loader->path, best->path);
    if (rest.length > 0 && rest.bytes[0] != '/' &&
        !text_ends_with(buffer_text(&loader->path), TEXT("/"))) {
        buffer_append_byte(&loader->path, '/');
    }
    uri_decode(&loader->path, rest);
    return true;
}

static bool locate_file_uri(Loader *loader, Text uri) {
    static const Text prefixes[] = {TEXT_INIT("file:///"), TEXT_INIT("file://localhost/"),
                                    TEXT_INIT("file:/")};
    for (size_t index = 0; index < COUNT_OF(prefixes); index++) {
        if (text_starts_with(uri, prefixes[index])) {
            uri_decode(&loader->path, text_from(uri, prefixes[index].length - 1));
            return path_convert_from_uri(&loader->path);
        }
    }
    return false;
}

/* Up to and with the last slash. */
static Text folder_of(Text path) {
    while (path.length > 0 && path.bytes[path.length - 1] != '/') {
        path.length--;
    }
    return path;
}

/* The path that stands to `path` as `uri` does to `id`, if the two are on one host. */
static bool locate_relative(Loader *loader, Text uri, Text id, const char *path) {
    buffer_clear(&loader->path);
    buffer_append(&loader->path, (Text){path, path_name_offset(text_from_string(path))});
    Text folder = folder_of(id);
    while (folder.length > 0 && !text_ends_with(folder, TEXT("//"))) {
        if (text_starts_with(uri, folder)) {
            uri_decode(&loader->path, text_from(uri, folder.length));
            return true;
        }
        buffer_append(&loader->path, TEXT("../"));
        folder = folder_of(text_slice(folder, 0, folder.length - 1));
    }
    return false;
}

/* The URI that a document gives itself. */
static void write_own_uri(Buffer *out, const SchemaDocument *document) {
    const JsonValue *id = json_get(document->json.root, "$id");
    id = id ? id : json_get(document->json.root, "id");
    buffer_clear(out);
    uri_resolve(out, document->uri,
                json_is(id, JSON_STRING) ? uri_without_fragment(json_text(id)) : TEXT(""));
}

/* A schema published under a URI is usually kept on disk with its neighbours around it. */
static bool read_neighbour(Loader *loader, Text uri) {
    Buffer id = buffer_make(&system_allocator);
    bool is_found = false;
    for (const SchemaDocument *document = loader->schema->documents; document && !is_found;
         document = document->next) {
        const char *path = loader_path_of(loader, document->uri);
        if (path) {
            write_own_uri(&id, document);
            is_found = locate_relative(loader, uri, buffer_text(&id), path) && read_path(loader);
        }
    }
    buffer_free(&id);
    return is_found;
}

bool loader_load(void *context, Text uri, Text *text) {
    Loader *loader = context;
    buffer_clear(&loader->path);
    buffer_clear(&loader->text);
    bool is_located = locate_by_resolution(loader, uri) || locate_file_uri(loader, uri);
    bool is_found = is_located ? read_path(loader) : read_neighbour(loader, uri);
    if (is_found) {
        remember_path(loader, uri, buffer_text(&loader->path));
    } else if (!is_located) {
        buffer_format(&loader->text, "%sthe network is never used",
                      loader->text.length > 0 ? "; " : "");
        const char *option =
            OPTION_NAME(loader->options->limits->surface, OPTION_RESOURCES_IN_FULL);
        if (*option) {
            buffer_format(&loader->text, "; name a copy with %s", option);
        }
    }
    *text = buffer_text(&loader->text);
    return is_found;
}
