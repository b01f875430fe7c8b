/* The planner walks the schema breadth first, from site to site. A site is a place in a valid
 * document, with the subschemas that apply there. Each assertion at a site gets values on its edge
 * and just beyond it, and each value is judged within the whole document.
 *
 *   site.c       sites, and the ways from one to the next
 *   trial.c      from a request for a case to a checked case, or a gap
 *   plan_*.c     which cases each keyword gets
 *   selection.c  which of them are kept, and their final form */
#ifndef ASSAY_CASES_PLANNER_H
#define ASSAY_CASES_PLANNER_H

#include "cases/cases.h"
#include "solve/search.h"
#include "json/path_index.h"

typedef struct Site {
    const struct Site *outer; /* That of the container; NULL for the whole document. */
    Text before;              /* The container's text around this place. */
    Text after;
    const JsonValue *name; /* Of the member, or else NULL and the item's index. */
    uint32_t index;
    bool is_name; /* The place is a member's name, not its value. */

    const Facet *lead; /* The subschema for whose sake the site was made. */
    Shape goal;        /* What applies here whatever the value. */
    Shape shape;       /* The same, with unions and conditionals decided as `value` does. */
    Text value;        /* One that makes the document valid, or NO_TEXT. */
    Parts parts;       /* Of that value. */
    bool is_from_example;
    bool is_reached;         /* There is a document around it. If not, it only yields gaps, */
    GapReason reason;        /* which have this reason, as do those of a site with no value. */
    uint32_t case_counts[3]; /* By tier. */
} Site;

/* Under a limit on cases, each tier is kept whole before any of the next. */
typedef enum {
    TIER_MAIN,
    TIER_FURTHER,
    TIER_SPARE,
} Tier;

/* What a case or a gap is about. */
typedef struct {
    const Facet *facet;
    Keyword keyword;          /* KEYWORD_NONE for the subschema as a whole. */
    const JsonValue *subject; /* A missing name, or NULL. */
    const JsonValue *cause;   /* The name that asks for it, or NULL. */
} Topic;

typedef struct {
    const Site *site;
    Topic topic;
    Text value; /* At the site. */
    Text description;
    bool is_valid;
    bool is_boundary;
    Tier tier;
    uint32_t turn; /* Among the cases of its site and tier. */
    bool is_kept;
    uint32_t rank;
} PlannedCase;

typedef struct {
    const Site *site;
    Topic topic;
    const PlannedCase *broken_by; /* NULL for a gap, */
    GapReason reason;             /* which has this reason. */
} Assertion;

typedef struct {
    Solver solver;
    const SchemaNode *root;
    const CaseOptions *options;
    List sites;      /* Site, in the order in which they are planned. */
    List cases;      /* PlannedCase */
    List assertions; /* Assertion */
    Table cases_by_digest;
    Table assertions_by_topic;
    Table visits; /* NodeVisits, by node. */
    size_t candidates_checked;
    bool is_out_of_candidates;
    Buffer document; /* The whole of the candidate in hand. */
    Buffer description;
    PathIndex paths; /* Within the schema. */
} Planner;

/* ---- site.c ---- */

/* How often a subschema has been planned. One with gaps gets a few more tries at other sites. */
typedef struct {
    uint32_t count;
    bool has_gap;
} NodeVisits;

NodeVisits *planner_visits(Planner *planner, const SchemaNode *node);
bool planner_wants(Planner *planner, const SchemaNode *node);
bool planner_has_budget(const Planner *planner);

/* Appends the whole document, with `value` at the site, and returns the offset of that. */
size_t site_write_document(Buffer *out, const Site *site, Text value);
void site_write_pointer(Buffer *out, const Site *site);

/* Reads that document as a candidate; NULL if the budget is spent. `*at` is the value at the site.
 */
const JsonValue *site_read_document(Planner *planner, const Site *site, Text value,
                                    const JsonValue **at);

/* A value for the site, of this shape, that makes the document valid; or NO_TEXT. */
Text site_search(Planner *planner, const Site *site, const Shape *shape, const Demand *demand);
bool site_accepts(Planner *planner, const Site *site, Text value);

/* The site's own value if it has this type and meets the demand, and else one that does. */
Text site_container(Planner *planner, const Site *site, const Demand *demand);

/* Each queues a site, if its subschema is still wanted. A member's `name` may be NULL, for one that
 * could not be made up. */
void site_enter_root(Planner *planner, const Facet *root, Text value);
void site_enter_member(Planner *planner, const Site *site, const Facet *lead,
                       const JsonValue *name);
void site_enter_item(Planner *planner, const Site *site, const Facet *lead, uint32_t index);
void site_enter_names(Planner *planner, const Site *site, const Facet *lead);
void site_enter_decision(Planner *planner, const Site *site, const Facet *lead, Decision decision);

/* ---- trial.c ---- */

/* A request for one case. */
typedef struct {
    Site *site;
    Topic topic;
    Tier tier;
    bool is_boundary;
    Demand demand;         /* For a search. */
    Text value;            /* Tried before the search, or NO_TEXT. */
    bool skips_search;     /* Only `value` will do. */
    const Shape *shape;    /* To search in; NULL for the site's. */
    const Shape *must_fit; /* For an invalid case: what its value must fit even so, or NULL. */
    bool is_too_large;     /* It is known that no value can be built. */
    bool is_not_counted;   /* For an invalid case: its assertion is accounted for elsewhere. */
} Trial;

/* Each returns whether there is such a case now. The description is a format of buffer_format. */
bool try_valid(Planner *planner, Trial trial, const char *format, ...) PRINTF_LIKE(3, 4);
bool try_invalid(Planner *planner, Trial trial, const char *format, ...) PRINTF_LIKE(3, 4);

/* A value for a description, shortened. It lasts. */
const char *planner_quote(Planner *planner, const JsonValue *value);

/* ---- plan_*.c: for the facet's own keywords, at a site ---- */

void plan_type(Planner *planner, Site *site, const Facet *facet);
void plan_reused_type(Planner *planner, Site *site, const Facet *facet);
void plan_value_sets(Planner *planner, Site *site, const Facet *facet);
void plan_number(Planner *planner, Site *site, const Facet *facet);
void plan_string(Planner *planner, Site *site, const Facet *facet);
void plan_array(Planner *planner, Site *site, const Facet *facet);
void plan_object(Planner *planner, Site *site, const Facet *facet);
void plan_in_place(Planner *planner, Site *site, const Facet *facet);

/* Both edges of a length, or of a count of items or members. */
void plan_size(Planner *planner, Site *site, const Facet *facet, JsonType type);

/* ---- selection.c ---- */

void planner_fill_set(Planner *planner, CaseSet *set);

#endif
