/* Reads side files, and reports their faults. */
#include "host/files/side_file.h"

#include "cli/console.h"
#include "host/decoding/decoding.h"
#include "host/files/output_target.h"

static bool drain(Source *source, const char *problem, size_t most, Buffer *out, const char *role,
                  const char *path) {
    problem = source ? source_drain(source, out, most) : problem;
    if (problem) {
        complain("can't read %s %s: %s", role, path, problem);
    }
    return !problem;
}

bool side_file_read_head(const char *path, const char *role, size_t most, Buffer *out) {
    const char *problem = NULL;
    Source *source = source_open_file(path, &problem);
    return drain(source, problem, most, out, role, path);
}

bool side_file_read(SideFile *file, const Settings *settings, const char *path, const char *role) {
    *file = (SideFile){.path = path,
                       .text = buffer_make(&system_allocator),
                       .arena = arena_make(&system_allocator)};
    const Limits *limits = settings_limits(settings);
    const char *problem = "out of memory";
    Source *source = source_open_file(path, &problem);
    source = source ? decoding_open(source) : NULL;
    if (!drain(source, problem, limits->schema_bytes, &file->text, role, path) ||
        !output_targets_spare(settings, path, role)) {
        return false;
    }
    if (file->text.length > limits->schema_bytes) {
        complain("%s %s is larger than the limit (--max-schema-bytes)", role, path);
        return false;
    }
    YamlDocument *origin = &file->origin;
    if (!json_file_decode(&file->text, text_from_string(path), limits->depth, &file->arena,
                          origin)) {
        complain_of_place(text_from_string(path), origin->position, "error", NO_TEXT,
                          text_from_string(origin->problem));
        return false;
    }
    return true;
}

void side_file_free(SideFile *file) {
    buffer_free(&file->text);
    arena_free(&file->arena);
}

void side_file_complain(const SideFile *file, Position position, Text pointer, Text message) {
    complain_of_place(text_from_string(file->path), json_file_position(&file->origin, position),
                      "error", pointer, message);
}
