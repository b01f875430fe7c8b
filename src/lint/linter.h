/* What the files of src/lint share while one contract is linted. */
#ifndef ASSAY_LINT_LINTER_H
#define ASSAY_LINT_LINTER_H

#include "lint/lint.h"
#include "reply/definitions.h"
#include "solve/solver.h"

/* A place whose line and column are known, from which those of a later one are counted. */
typedef struct {
    const SchemaDocument *document;
    size_t offset;
    Position position;
} KnownPlace;

typedef struct {
    Lint *lint;
    const Contract *contract;
    Solver solver;   /* Asks the evaluator, and holds the budget and the tables' memory. */
    Buffer findings; /* LintFinding * */
    Buffer scratch;
    Buffer detail;  /* Words that a message quotes. */
    Table reported; /* By value and code, so that nothing is said twice. */
    Table visits;   /* By node, for graph.c. */
    KnownPlace known;
    bool is_out_of_memory;

    /* Of the schema in hand. */
    const SchemaNode *root;
    const JsonValue *holder; /* What stands for it in the given text, if it has its own text. */
    Buffer nodes;            /* const SchemaNode *; those that no earlier schema reached. */
    Buffer loops;            /* const JsonValue *; the references that close a cycle. */

    /* Of the whole request. */
    size_t strict_tools;
    size_t optional_members;
    size_t union_members;
} Linter;

/* A kind of finding. */
typedef struct {
    const char *code;
    const char *mend;
    bool is_error;
} LintRule;

/* findings.c. `at` is a value or a name in one of the schema's documents. */
void linter_add(Linter *linter, LintRule rule, const JsonValue *at, const char *format, ...)
    PRINTF_LIKE(4, 5);
void linter_add_warning_of_compiler(Linter *linter, const SchemaNote *note);
void linter_sort_findings(Linter *linter);

/* True the first time that a table is asked about an address and a word. */
bool linter_is_first(Linter *linter, Table *table, const void *address, const char *word);

/* graph.c: fills `nodes` and `loops` from `root`. */
void linter_find_nodes(Linter *linter);

/* conflicts.c and values.c: the lints that need no target. */
void lint_conflicts(Linter *linter, const SchemaNode *node);
void lint_values(Linter *linter, const SchemaNode *node);
void lint_ignored_keywords(Linter *linter, const SchemaNode *node);

/* request.c */
Target request_target(const JsonValue *document, const Definition *definition);
bool definition_is_strict(const Definition *definition, Target target);

/* strict.c. Of a schema that is not strict, only the root matters to the provider. */
void lint_for_target(Linter *linter, Target target, const Definition *definition);
void lint_not_strict(Linter *linter, Target target, const Definition *definition);

/* strict_words.c. Each adds a finding unless the support is full. */
typedef struct {
    Linter *linter;
    Target target;
    Support worst; /* Lowered where it is unsure that the facts apply. */
} Judge;

void judge_trait(Judge judge, Trait trait, const JsonValue *at);
void judge_keyword(Judge judge, Keyword keyword, const JsonValue *name);
void judge_limit(Judge judge, const JsonValue *at, size_t count, uint32_t most, const char *what);

#endif
