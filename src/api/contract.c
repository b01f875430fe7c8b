/* The public contract: compiling, warnings and freeing. */
#include "api/arguments.h"
#include "api/error.h"
#include "api/handles.h"
#include "api/surface.h"

/* Lets the core call an assay_loader, which takes a C string. */
typedef struct {
    assay_loader loader;
    Buffer uri;
    bool ran_out_of_memory;
} Loading;

static bool load_document(void *context, Text uri, Text *text) {
    Loading *loading = context;
    if (text_find_byte(uri, '\0') != TEXT_NOT_FOUND) {
        *text = TEXT("a URI can't hold U+0000");
        return false;
    }
    buffer_clear(&loading->uri);
    buffer_append(&loading->uri, uri);
    const char *string = buffer_string(&loading->uri);
    loading->ran_out_of_memory |= loading->uri.failed;

    assay_text document = {NULL, 0};
    bool is_loaded =
        !loading->uri.failed && loading->loader.load(loading->loader.context, string, &document);
    *text = document.bytes ? (Text){document.bytes, document.length} : NO_TEXT;
    return is_loaded && document.bytes;
}

static Status index_warnings(assay_contract *contract) {
    for (const SchemaNote *note = contract->core.schema.warnings; note; note = note->next) {
        const SchemaNote **slot = BUFFER_PUSH(&contract->warnings, const SchemaNote *);
        if (!slot) {
            return STATUS_NO_MEMORY;
        }
        *slot = note;
    }
    return STATUS_OK;
}

/* A lack of memory shows in the buffer, which holds Text. */
static Buffer list_pointers(const Allocator *allocator, const char *const *strings) {
    Buffer pointers = buffer_make(allocator);
    for (; strings && *strings; strings++) {
        Text pointer = text_from_string(*strings);
        buffer_append(&pointers, (Text){(const char *)&pointer, sizeof pointer});
    }
    return pointers;
}

static Status compile(assay_contract *contract, Text schema, ApiOptions options) {
    contract->allocator = options.allocator;
    contract->warnings = buffer_make(&contract->allocator);
    Loading loading = {.loader = options.loader, .uri = buffer_make(&contract->allocator)};
    if (options.loader.load) {
        options.contract.schema.loader = (SchemaLoader){load_document, &loading};
    }
    Buffer grounded = list_pointers(&contract->allocator, options.grounded);
    loading.ran_out_of_memory = grounded.failed;
    options.contract.grounded = BUFFER_ITEMS(&grounded, Text);
    options.contract.grounded_count = BUFFER_COUNT(&grounded, Text);
    Status status =
        contract_compile(&contract->core, &contract->allocator, schema, &options.contract);
    buffer_free(&grounded);
    buffer_free(&loading.uri);
    if (loading.ran_out_of_memory) {
        return STATUS_NO_MEMORY;
    }
    return status == STATUS_OK ? index_warnings(contract) : status;
}

assay_status assay_contract_compile(const char *schema, size_t length, const assay_options *options,
                                    assay_contract **contract, assay_error *error) {
    return api_contract_compile(SURFACE_C, schema, length, options, contract, error);
}

assay_status api_contract_compile(Surface surface, const char *schema, size_t length,
                                  const assay_options *options, assay_contract **contract,
                                  assay_error *error) {
    api_error_clear(error);
    if (!contract) {
        return api_fail_for_argument(error, "the place for the contract is NULL");
    }
    *contract = NULL;
    Text text;
    if (!api_read_text(schema, length, &text)) {
        return api_fail_for_argument(error, "the schema is NULL");
    }
    ApiOptions settings;
    if (api_read_options(options, &settings, error) != ASSAY_OK) {
        return ASSAY_BAD_ARGUMENT;
    }
    settings.contract.schema.limits.surface = surface;
    assay_contract *made = memory_allocate_zeroed(&settings.allocator, sizeof *made);
    Status status = made ? compile(made, text, settings) : STATUS_NO_MEMORY;
    if (status == STATUS_OK) {
        *contract = made;
        return ASSAY_OK;
    }
    if (status == STATUS_NO_MEMORY) {
        api_fail_for_memory(error);
    } else {
        api_error_from_note(error, contract_error_code(&made->core), contract_error(&made->core));
    }
    assay_contract_free(made);
    return api_status(status);
}

void assay_contract_free(assay_contract *contract) {
    if (contract) {
        Allocator allocator = contract->allocator;
        buffer_free(&contract->warnings);
        contract_free(&contract->core);
        memory_release(&allocator, contract);
    }
}

size_t assay_contract_warning_count(const assay_contract *contract) {
    return contract ? BUFFER_COUNT(&contract->warnings, const SchemaNote *) : 0;
}

assay_status assay_contract_warning(const assay_contract *contract, size_t index,
                                    assay_error *warning) {
    if (!warning || index >= assay_contract_warning_count(contract)) {
        return api_fail_for_argument(warning, "there is no such warning");
    }
    api_error_from_note(warning, "schema_warning",
                        BUFFER_ITEMS(&contract->warnings, const SchemaNote *)[index]);
    return ASSAY_OK;
}
