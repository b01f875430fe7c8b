/* Each document gets a parser of its own, so a bad one fails alone and any thread may take it. */
#include "host/yaml/yaml_record.h"

static Position locate(const void *document, size_t offset) {
    return yaml_position_at(document, offset);
}

bool yaml_record_convert(YamlRecord *yaml, Record *record, uint32_t most_depth) {
    if (record->fault != REPLY_OK) {
        return true;
    }
    yaml_record_free(yaml);
    yaml->reader = yaml_reader_open(record->text, record->position.line, most_depth);
    if (!yaml->reader) {
        return false;
    }
    Status status = yaml_reader_only(yaml->reader, &yaml->document);
    record->position = yaml->document.position;
    if (status == STATUS_OK) {
        record->text = yaml->document.json;
        record->locator = (Locator){locate, &yaml->document};
    } else {
        record->fault = status == STATUS_LIMIT ? REPLY_LIMIT_EXCEEDED : REPLY_SYNTAX;
        record->fault_message = text_from_string(yaml->document.problem);
    }
    return status != STATUS_NO_MEMORY;
}

void yaml_record_free(YamlRecord *yaml) {
    if (yaml->reader) {
        yaml_reader_close(yaml->reader);
        yaml->reader = NULL;
    }
}
