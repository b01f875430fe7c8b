/* The server's tools at one moment. A call in flight keeps the catalog that it was checked by, so
 * its result is held to the same one. */
#ifndef ASSAY_PROXY_CATALOG_H
#define ASSAY_PROXY_CATALOG_H

#include "proxy/inspector.h"

typedef struct {
    size_t owners;
    Arena arena;
    Table by_name;
    Buffer entries;
    Standard standard; /* Of all tools that can be called, with the policy. */
    bool is_finished;
} Catalog;

/* One with no tools and one owner; NULL if memory ran out. */
Catalog *catalog_create(void);

/* Both take NULL. */
Catalog *catalog_share(Catalog *catalog);
void catalog_release(Catalog *catalog);

/* Takes a tool's definition. One that is suspect or unusable is barred, and spoils no other. */
void catalog_add(Catalog *catalog, Inspector *inspector, const JsonValue *tool, bool is_suspect);

/* Compiles the tools, after the last has been added. */
void catalog_finish(Catalog *catalog, Inspector *inspector);

bool catalog_lists(const Catalog *catalog, Text name);

/* Why no call of this tool can be checked, or NO_TEXT. The catalog may be NULL. */
Text catalog_objection(const Catalog *catalog, Text name);

#endif
