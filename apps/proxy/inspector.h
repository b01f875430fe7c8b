/* Judges what crosses the proxy, and keeps a result record of each decision. */
#ifndef ASSAY_PROXY_INSPECTOR_H
#define ASSAY_PROXY_INSPECTOR_H

#include "guard/injection.h"
#include "host/service/service.h"
#include "receipt/result_signer.h"

/* A contract with what it takes to judge and to sign by it. It must not move. */
typedef struct {
    Contract contract;
    ContractDigests digests;
    Checker *checker; /* NULL unless it compiled. */
} Standard;

/* Whatever this returns, standard_free must follow. */
bool standard_compile(Standard *standard, Text schema, const ContractOptions *options);
void standard_free(Standard *standard);

/* What a decision is about. */
typedef struct {
    const char *kind; /* The record's source: "call", "result", "tool" or "message". */
    const JsonValue *id;
    Text tool;
    const JsonDocument *document;
    const JsonValue *evidence; /* What a receipt is for, where no value was checked; or NULL. */
} Topic;

typedef enum {
    RULING_REFUSE,
    RULING_ASK,
    RULING_ALLOW,
} Ruling;

/* It must not move. */
typedef struct {
    const Service *service;
    Standard plain; /* The policy with no schema. */
    InjectionScanner *scanner;
    SignalFilter filter;
    FindingList findings;
    ResultSigner signer;
    Buffer scratch;
    Buffer feedback; /* Why the latest refusal was made. */
    Buffer log;      /* Records that are yet to be written, one a line. */
    bool keeps_log;
} Inspector;

/* False if memory ran out. Either way inspector_close must follow. */
bool inspector_open(Inspector *inspector, const Service *service, bool keeps_log);
void inspector_close(Inspector *inspector);

/* The whole gate on a call's arguments, which are the text of an object. */
Ruling inspect_call(Inspector *inspector, Standard *tools, const Topic *topic, Text arguments);

/* Whether structured content fits the tool's output schema. Only a refusal is recorded. */
bool inspect_output(Inspector *inspector, Standard *tools, const Topic *topic, Text content);

/* Whether no name or string within the value has an injection shape of high severity. */
bool inspect_text(Inspector *inspector, const Topic *topic, const JsonValue *value);

/* These record a decision that the proxy or the user made. `code` is a constant string. */
void inspector_refuse(Inspector *inspector, const Topic *topic, const char *code, Text reason);
void inspector_approve(Inspector *inspector, const Topic *topic);

#endif
