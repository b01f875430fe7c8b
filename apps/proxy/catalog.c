/* Each tool is compiled alone, to find those that are unusable. The others are then compiled as one
 * contract, since a policy's rules may name any of them. */
#include "proxy/catalog.h"

#include "json/writer.h"

#include <stdlib.h>

typedef struct {
    Text definition;
    Text objection;
} Entry;

Catalog *catalog_create(void) {
    Catalog *catalog = malloc(sizeof *catalog);
    if (catalog) {
        *catalog = (Catalog){.owners = 1,
                             .arena = arena_make(&system_allocator),
                             .entries = buffer_make(&system_allocator)};
    }
    return catalog;
}

Catalog *catalog_share(Catalog *catalog) {
    if (catalog) {
        catalog->owners++;
    }
    return catalog;
}

void catalog_release(Catalog *catalog) {
    if (!catalog || --catalog->owners > 0) {
        return;
    }
    if (catalog->is_finished) {
        standard_free(&catalog->standard);
    }
    arena_free(&catalog->arena);
    buffer_free(&catalog->entries);
    free(catalog);
}

static Text define(Catalog *catalog, const JsonValue *tool) {
    const JsonValue *output = json_get(tool, "outputSchema");
    Buffer text = buffer_make(&system_allocator);
    buffer_append_byte(&text, '{');
    json_write_value_member(&text, "name", json_get(tool, "name"));
    json_write_value_member(&text, "inputSchema", json_get(tool, "inputSchema"));
    if (output && !json_is(output, JSON_NULL)) {
        json_write_value_member(&text, "outputSchema", output);
    }
    buffer_append_byte(&text, '}');
    Text definition = text.failed ? NO_TEXT : arena_copy_text(&catalog->arena, buffer_text(&text));
    buffer_free(&text);
    return definition;
}

static bool is_usable(const Inspector *inspector, Text definition) {
    ContractOptions options = inspector->service->options.contract;
    options.policy = NO_TEXT;
    Contract contract;
    bool is_sound =
        contract_compile(&contract, &system_allocator, definition, &options) == STATUS_OK &&
        contract.tool_count == 1 && !contract.is_doubtful;
    contract_free(&contract);
    return is_sound;
}

void catalog_add(Catalog *catalog, Inspector *inspector, const JsonValue *tool, bool is_suspect) {
    const JsonValue *name = json_get(tool, "name");
    if (!json_is(name, JSON_STRING)) {
        return;
    }
    Text key = arena_copy_text(&catalog->arena, json_text(name));
    Entry *entry = key.bytes ? ARENA_NEW(&catalog->arena, Entry) : NULL;
    void **slot = entry ? table_slot(&catalog->by_name, &catalog->arena, NULL, key) : NULL;
    if (!slot) {
        return;
    }
    if (*slot) {
        ((Entry *)*slot)->objection = TEXT("the server lists two tools with this name");
        return;
    }
    *slot = entry;
    buffer_append(&catalog->entries, (Text){(const char *)slot, sizeof *slot});
    entry->definition = define(catalog, tool);
    if (is_suspect) {
        entry->objection = TEXT("the tool's definition has a shape known from prompt injection");
    } else if (!json_is(json_get(tool, "inputSchema"), JSON_OBJECT) || !entry->definition.bytes ||
               !is_usable(inspector, entry->definition)) {
        entry->objection = TEXT("the tool's schemas can't be used, so no call can be checked");
    }
}

void catalog_finish(Catalog *catalog, Inspector *inspector) {
    Buffer list = buffer_make(&system_allocator);
    buffer_append_byte(&list, '[');
    for (size_t index = 0; index < BUFFER_COUNT(&catalog->entries, void *); index++) {
        const Entry *entry = BUFFER_ITEMS(&catalog->entries, void *)[index];
        if (!entry->objection.bytes) {
            json_write_comma(&list);
            buffer_append(&list, entry->definition);
        }
    }
    buffer_append_byte(&list, ']');
    bool is_whole = !list.failed && !catalog->entries.failed && !catalog->arena.failed;
    standard_compile(&catalog->standard, is_whole ? buffer_text(&list) : TEXT(""),
                     &inspector->service->options.contract);
    catalog->is_finished = true;
    const SchemaNote *error = catalog->standard.contract.policy.document.error;
    if (error) {
        messenger_error(&inspector->service->options.loading.messenger,
                        "the policy does not suit the server's tools: %.*s",
                        TEXT_ARGUMENTS(error->message));
    }
    buffer_free(&list);
}

bool catalog_lists(const Catalog *catalog, Text name) {
    return catalog && table_get(&catalog->by_name, NULL, name);
}

Text catalog_objection(const Catalog *catalog, Text name) {
    if (!catalog) {
        return TEXT("the server did not list its tools, so no call can be checked");
    }
    const Entry *entry = table_get(&catalog->by_name, NULL, name);
    if (entry && entry->objection.bytes) {
        return entry->objection;
    }
    const Standard *standard = &catalog->standard;
    if (standard->checker && standard->contract.tool_count > 0) {
        /* The gate tells of an unknown tool itself, and suggests the nearest name. */
        return NO_TEXT;
    }
    return entry ? TEXT("the policy does not suit the server's tools, so no call can be checked")
                 : TEXT("the server has no such tool");
}
