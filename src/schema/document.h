/* Finds which of a schema's documents a value stands in. */
#ifndef ASSAY_SCHEMA_DOCUMENT_H
#define ASSAY_SCHEMA_DOCUMENT_H

#include "schema/schema.h"

/* NULL if the value is in none of them. */
const SchemaDocument *schema_document_holding(const Schema *schema, const JsonValue *value);

#endif
