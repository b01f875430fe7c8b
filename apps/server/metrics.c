/* Counts requests for Prometheus, and logs each. Neither holds any text of a client's. */
#include "server/server.h"

#include <time.h>
#include <unistd.h>

static const struct {
    double seconds;
    const char *label;
} buckets[DURATION_BUCKETS] = {{0.0001, "0.0001"}, {0.001, "0.001"}, {0.01, "0.01"},
                               {0.1, "0.1"},       {1, "1"},         {10, "10"}};

static const char *method_label(const char *method) {
    static const char *const known[] = {"GET", "POST", "HEAD", "PUT", "DELETE", "OPTIONS", "PATCH"};
    for (size_t index = 0; index < COUNT_OF(known); index++) {
        if (strcmp(method, known[index]) == 0) {
            return known[index];
        }
    }
    return "other";
}

/* One write, so that the lines of threads don't mix. */
static void log_request(const Request *request, unsigned long long microseconds) {
    char now[sizeof "2000-01-01T00:00:00Z"];
    struct tm parts;
    time_t seconds = time(NULL);
    size_t length = strftime(now, sizeof now, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&seconds, &parts));
    Buffer line = buffer_make(&system_allocator);
    buffer_format(&line, "%.*s %s %s %d in=%zu out=%zu us=%llu\n", (int)length, now,
                  method_label(request->method), route_label(request->route), request->status,
                  request->body.length, request->response.length, microseconds);
    write_all(STDERR_FILENO, buffer_text(&line));
    buffer_free(&line);
}

void metrics_count(Server *server, const Request *request) {
    Metrics *metrics = &server->metrics;
    double seconds = service_clock() - request->start;
    size_t bucket = 0;
    while (bucket < DURATION_BUCKETS && seconds > buckets[bucket].seconds) {
        bucket++;
    }
    unsigned long long microseconds = (unsigned long long)(seconds * 1e6);
    atomic_fetch_add(&metrics->requests[request->route][request->status], 1);
    atomic_fetch_add(&metrics->durations[bucket], 1);
    atomic_fetch_add(&metrics->microseconds, microseconds);
    if (!server->settings->is_quiet) {
        log_request(request, microseconds);
    }
}

static void describe(Buffer *out, const char *name, const char *type, const char *help) {
    buffer_format(out, "# HELP assay_%s %s\n# TYPE assay_%s %s\n", name, help, name, type);
}

static void write_single(Buffer *out, const char *name, const char *help,
                         unsigned long long value) {
    describe(out, name, strstr(name, "_total") ? "counter" : "gauge", help);
    buffer_format(out, "assay_%s %llu\n", name, value);
}

static void write_requests(Metrics *metrics, Buffer *out) {
    describe(out, "requests_total", "counter", "Requests answered.");
    for (size_t route = 0; route_label(route); route++) {
        for (int status = HTTP_OK; status < HTTP_STATUSES; status++) {
            unsigned long long count = atomic_load(&metrics->requests[route][status]);
            if (count > 0) {
                buffer_format(out, "assay_requests_total{route=\"%s\",status=\"%d\"} %llu\n",
                              route_label(route), status, count);
            }
        }
    }
    describe(out, "verdicts_total", "counter", "Verdicts of check and validate.");
    for (Verdict verdict = VERDICT_PASS; verdict <= VERDICT_FAIL; verdict++) {
        buffer_format(out, "assay_verdicts_total{verdict=\"%s\"} %llu\n", verdict_name(verdict),
                      atomic_load(&metrics->verdicts[verdict]));
    }
}

static void write_durations(Metrics *metrics, Buffer *out) {
    unsigned long long count = 0;
    describe(out, "request_seconds", "histogram", "From a request's head to its response.");
    for (size_t bucket = 0; bucket <= DURATION_BUCKETS; bucket++) {
        count += atomic_load(&metrics->durations[bucket]);
        buffer_format(out, "assay_request_seconds_bucket{le=\"%s\"} %llu\n",
                      bucket < DURATION_BUCKETS ? buckets[bucket].label : "+Inf", count);
    }
    buffer_format(out, "assay_request_seconds_sum %llue-6\nassay_request_seconds_count %llu\n",
                  atomic_load(&metrics->microseconds), count);
}

void metrics_write(Server *server, Buffer *out) {
    ContractStore *store = &server->service.store;
    write_requests(&server->metrics, out);
    write_durations(&server->metrics, out);
    write_single(out, "connections", "Open connections.", atomic_load(&server->connection_count));
    pthread_mutex_lock(&store->lock);
    write_single(out, "cached_schemas", "Compiled schemas in the cache.", store->cached_count);
    write_single(out, "cache_hits_total", "Schemas found in the cache.", store->hits);
    write_single(out, "cache_misses_total", "Schemas that had to be compiled.", store->misses);
    pthread_mutex_unlock(&store->lock);
}
