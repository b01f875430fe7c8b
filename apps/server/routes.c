/* The routes. Adding one takes a row and a function, and a path in tools/generate_service.py. */
#include "server/server.h"

#include <strings.h>

#include "assay.h"
#include "tools/tool.h"
#include "json/writer.h"

#define JSON_TYPE "application/json"
#define LINES_TYPE "application/x-ndjson"

static const char openapi[] = {
#include "apps/server/openapi.json.inc"
};

typedef struct Route {
    const char *path;
    bool takes_body; /* By POST; the others take GET and HEAD. */
    void (*answer)(Server *server, Request *request, const struct Route *route);
    Operation operation;
    const WireTool *tool;
} Route;

static void write_error(Buffer *out, const char *code, const char *message) {
    buffer_format(out, "{\"error\":{\"code\":\"%s\",\"message\":\"%s\",\"details\":{}}}", code,
                  message);
}

void request_refuse(Request *request, int status, const char *code, const char *message) {
    request->status = status;
    request->response_type = JSON_TYPE;
    buffer_clear(&request->response);
    write_error(&request->response, code, message);
}

static int answer_one(Server *server, Request *request, Operation operation, Text text) {
    Status status =
        service_answer(&server->service, request->call, operation, text, &request->meter);
    if (status == STATUS_OK && operation <= OPERATION_VALIDATE) {
        atomic_fetch_add(&server->metrics.verdicts[request->call->verdict], 1);
    }
    return exchange_respond(&request->call->exchange, status, &request->response);
}

/* A media type ignores case, and its parameters don't change what it is (RFC 9110, 8.3.1). */
static bool is_batch(const Request *request) {
    const char *type = request->content_type ? request->content_type : "";
    for (; *type && *type != ';'; type++) {
        if (strncasecmp(type, "ndjson", strlen("ndjson")) == 0 ||
            strncasecmp(type, "jsonl", strlen("jsonl")) == 0) {
            return true;
        }
    }
    return false;
}

/* A line that is refused gets its error, and the others go on. */
static void answer_batch(Server *server, Request *request, Operation operation) {
    request->response_type = LINES_TYPE;
    for (Text rest = buffer_text(&request->body); rest.length > 0 && !request->response.failed;) {
        size_t end = text_find_byte(rest, '\n');
        Text line = end == TEXT_NOT_FOUND ? rest : text_slice(rest, 0, end + 1);
        rest = text_from(rest, line.length);
        if (!meter_allows_work(&request->meter)) {
            return;
        }
        if (request->response.length > MOST_ANSWER_BYTES) {
            request_refuse(request, HTTP_UNPROCESSABLE, "limit_exceeded",
                           "the answer would be too large; send smaller batches");
            return;
        }
        if (text_trim(line).length > 0) {
            answer_one(server, request, operation, line);
            buffer_append_byte(&request->response, '\n');
        }
    }
    if (request->response.length == 0) {
        request_refuse(request, HTTP_BAD_REQUEST, "invalid_input", "the batch has no line");
    }
}

static void answer_call(Server *server, Request *request, const Route *route) {
    if (is_batch(request)) {
        answer_batch(server, request, route->operation);
    } else {
        request->status =
            answer_one(server, request, route->operation, buffer_text(&request->body));
    }
}

static void answer_tool(Server *server, Request *request, const Route *route) {
    (void)server;
    if (route->takes_body) {
        request->status =
            tool_respond(route->tool, buffer_text(&request->body), &request->response);
    } else {
        json_write_compact(&request->response, route->tool->description);
    }
}

static void list_tools(Server *server, Request *request, const Route *route) {
    (void)server;
    (void)route;
    buffer_append_string(&request->response, "{\"tools\":[");
    for (size_t index = 0; index < tool_count; index++) {
        json_write_comma(&request->response);
        json_write_compact(&request->response, tools[index]->description);
    }
    buffer_append_string(&request->response, "]}");
}

static void list_contracts(Server *server, Request *request, const Route *route) {
    (void)route;
    const Buffer *named = &server->service.store.named;
    buffer_append_string(&request->response, "{\"contracts\":[");
    for (size_t index = 0; index < BUFFER_COUNT(named, StoredContract *); index++) {
        json_write_comma(&request->response);
        json_write_string(&request->response,
                          text_from_string(BUFFER_ITEMS(named, StoredContract *)[index]->name));
    }
    buffer_append_string(&request->response, "]}");
}

static void give_health(Server *server, Request *request, const Route *route) {
    (void)server;
    (void)route;
    buffer_append_string(&request->response,
                         "{\"status\":\"ok\",\"version\":\"" ASSAY_VERSION "\"}");
}

static void give_metrics(Server *server, Request *request, const Route *route) {
    (void)route;
    request->response_type = "text/plain; version=0.0.4; charset=utf-8";
    metrics_write(server, &request->response);
}

static void give_openapi(Server *server, Request *request, const Route *route) {
    (void)server;
    (void)route;
    buffer_append(&request->response, (Text){openapi, sizeof openapi});
}

static void give_page(Server *server, Request *request, const Route *route) {
    (void)route;
    if (server->page.length == 0) {
        request_refuse(request, HTTP_NOT_FOUND, "not_found",
                       "assay.html was not built with this server; /openapi.json lists the routes");
        return;
    }
    request->response_type = "text/html; charset=utf-8";
    buffer_append(&request->response, buffer_text(&server->page));
}

#define VALIDATE_TOOL "/v1/tools/json-schema-output-validate/versions/1.0.0"
#define CASES_TOOL "/v1/tools/contract-cases/versions/0.1.1"

static const Route routes[] = {
    {.path = "other"}, /* For what has no route. */
    {"/v1/check", true, answer_call, OPERATION_CHECK, NULL},
    {"/v1/validate", true, answer_call, OPERATION_VALIDATE, NULL},
    {"/v1/compare", true, answer_call, OPERATION_COMPARE, NULL},
    {"/v1/cases", true, answer_call, OPERATION_CASES, NULL},
    {"/v1/batch", true, answer_call, OPERATION_BATCH, NULL},
    {"/v1/hash", true, answer_call, OPERATION_HASH, NULL},
    {"/v1/verify", true, answer_call, OPERATION_VERIFY, NULL},
    {"/v1/scan", true, answer_call, OPERATION_SCAN, NULL},
    {"/v1/lint", true, answer_call, OPERATION_LINT, NULL},
    {"/v1/convert", true, answer_call, OPERATION_CONVERT, NULL},
    {"/v1/diff", true, answer_call, OPERATION_DIFF, NULL},
    {VALIDATE_TOOL "/execute", true, answer_tool, .tool = &tool_validate},
    {CASES_TOOL "/execute", true, answer_tool, .tool = &tool_cases},
    {VALIDATE_TOOL, .answer = answer_tool, .tool = &tool_validate},
    {CASES_TOOL, .answer = answer_tool, .tool = &tool_cases},
    {"/v1/tools", .answer = list_tools},
    {"/v1/contracts", .answer = list_contracts},
    {"/healthz", .answer = give_health},
    {"/metrics", .answer = give_metrics},
    {"/openapi.json", .answer = give_openapi},
    {"/", .answer = give_page},
};

_Static_assert(COUNT_OF(routes) <= MOST_ROUTES, "each route has its counters");

const char *route_label(size_t route) {
    return route < COUNT_OF(routes) ? routes[route].path : NULL;
}

static void refuse_path(Request *request) {
    const Text prefix = TEXT("/v1/tools/");
    Text path = text_from_string(request->path);
    size_t versions = text_find(path, TEXT("/versions/"));
    if (!text_starts_with(path, prefix) || versions == TEXT_NOT_FOUND || versions < prefix.length) {
        request_refuse(request, HTTP_NOT_FOUND, "not_found",
                       "there is no such route; /openapi.json lists them");
    } else if (tool_by_name(text_slice(path, prefix.length, versions))) {
        request_refuse(request, HTTP_NOT_FOUND, "tool_version_not_found",
                       "the tool has no such version");
    } else {
        request_refuse(request, HTTP_NOT_FOUND, "tool_not_found",
                       "there is no such tool; /v1/tools lists them");
    }
}

void route_find(const Server *server, Request *request) {
    for (size_t index = 1; index < COUNT_OF(routes) && request->route == 0; index++) {
        request->route = strcmp(request->path, routes[index].path) == 0 ? index : 0;
    }
    if (!admission_admits(server, request)) {
        return;
    }
    bool takes_body = routes[request->route].takes_body;
    Text method = text_from_string(request->method);
    if (request->route == 0) {
        refuse_path(request);
    } else if (takes_body ? !text_is(method, "POST")
                          : !text_is(method, "GET") && !text_is(method, "HEAD")) {
        request->allowed = takes_body ? "POST" : "GET, HEAD";
        request_refuse(request, HTTP_METHOD_NOT_ALLOWED, "method_not_allowed",
                       "the route does not take this method");
    }
}

/* What a large request has grown is given back before its response leaves, which may take long. */
static void shed_memory(Server *server, Request *request) {
    if (meter_is_large(&request->meter) ||
        request->body.length + request->response.length > LARGE_REQUEST_BYTES) {
        call_free(request->call);
        *request->call = service_make_call(&server->service);
    }
}

static void refuse_beyond_bound(Request *request) {
    Refusal refusal = service_refusal(&request->meter);
    buffer_free(&request->response);
    meter_release(&request->meter);
    request->status = refusal.http_status;
    request->response_type = JSON_TYPE;
    buffer_append_string(&request->response, refusal.body);
}

void route_answer(Server *server, Request *request) {
    request->status = HTTP_OK;
    request->response_type = JSON_TYPE;
    meter_start(&request->meter, &server->service.pool, service_seconds(&server->service));
    routes[request->route].answer(server, request, &routes[request->route]);
    shed_memory(server, request);
    meter_stop(&request->meter);
    if (request->meter.state != METER_WITHIN) {
        refuse_beyond_bound(request);
    }
    if (request->response.failed) {
        request_refuse(request, HTTP_UNAVAILABLE, "out_of_memory", "the server is out of memory");
    }
}
