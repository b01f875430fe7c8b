/* The meta-schemas that are built in, so that a reference to one needs no file or network. */
#ifndef ASSAY_SCHEMA_METASCHEMAS_H
#define ASSAY_SCHEMA_METASCHEMAS_H

#include "base/text.h"

/* The JSON text of the meta-schema of draft 4, 6, 7, 2019-09 or 2020-12, or of one of their
 * vocabularies, without annotations; NO_TEXT for any other URI. `uri` has no fragment, and may
 * start with http or https. The text's own `$id` keeps the official spelling. */
Text metaschema_find(Text uri);

#endif
