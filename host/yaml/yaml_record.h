/* Turns a record that is one YAML document into JSON, keeping its places in the YAML. */
#ifndef ASSAY_HOST_YAML_YAML_RECORD_H
#define ASSAY_HOST_YAML_YAML_RECORD_H

#include "gate/result.h"
#include "host/yaml/yaml_reader.h"

/* One thread's latest record. It starts out zeroed. */
typedef struct {
    YamlReader *reader;
    YamlDocument document;
} YamlRecord;

/* Replaces the record's text or gives it a fault; either lasts until the next call. False if memory
 * ran out. */
bool yaml_record_convert(YamlRecord *yaml, Record *record, uint32_t most_depth);

void yaml_record_free(YamlRecord *yaml);

#endif
