/* Reads side files, and reports their faults. */
#include "host/loading/side_file.h"

#include "host/decoding/decoding.h"

SideFile side_file_make(const char *path, const char *role) {
    return (SideFile){.path = path,
                      .role = role,
                      .text = buffer_make(&system_allocator),
                      .arena = arena_make(&system_allocator)};
}

void side_file_free(SideFile *file) {
    buffer_free(&file->text);
    arena_free(&file->arena);
}

static bool refuse_unreadable(const SideFile *file, const LoadOptions *options,
                              const char *problem) {
    messenger_error(&options->messenger, "can't read %s %s: %s", file->role, file->path, problem);
    return false;
}

static bool refuse_too_large(const SideFile *file, const LoadOptions *options) {
    messenger_error(
        &options->messenger, "%s %s is %s", file->role, file->path,
        WITH_OPTION(options->limits->surface, "larger than the limit", OPTION_MAX_SCHEMA_BYTES));
    return false;
}

bool side_file_read_from(SideFile *file, Source *source, const LoadOptions *options) {
    const Limits *limits = options->limits;
    source = decoding_open(source);
    const char *problem =
        source ? source_drain(source, &file->text, limits->schema_bytes) : "out of memory";
    if (problem) {
        return refuse_unreadable(file, options, problem);
    }
    if (!load_is_allowed(options, file->path, file->role)) {
        return false;
    }
    if (file->text.length > limits->schema_bytes) {
        return refuse_too_large(file, options);
    }
    Text path = text_from_string(file->path);
    YamlDocument *origin = &file->origin;
    if (!json_file_decode(&file->text, path, limits->depth, &file->arena, origin)) {
        messenger_send(&options->messenger, (HostMessage){.text = text_from_string(origin->problem),
                                                          .path = path,
                                                          .position = origin->position});
        return false;
    }
    return true;
}

bool side_file_read(SideFile *file, const LoadOptions *options) {
    const char *problem = NULL;
    Source *source = source_open_file(file->path, &problem);
    return source ? side_file_read_from(file, source, options)
                  : refuse_unreadable(file, options, problem);
}

HostMessage side_file_error(const SideFile *file, Position position, Text pointer, Text text) {
    return (HostMessage){.text = text,
                         .path = text_from_string(file->path),
                         .position = json_file_position(&file->origin, position),
                         .pointer = pointer};
}
