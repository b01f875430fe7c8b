/* Loads a data set and times passes over it. */
#include "harness.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

/* Passes go on until both are reached. The first warms the caches and grows the buffers. */
static const int min_passes = 3;
static const double min_seconds = 0.03;

/* A runner measures one workload and ends, so it frees nothing. This tells AddressSanitizer. */
const char *__asan_default_options(void) { /* NOLINT(readability-identifier-naming) */
    return "detect_leaks=0";
}

void harness_fail(const char *message) {
    fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

void *harness_allocate(size_t count, size_t size) {
    void *block = calloc(count ? count : 1, size);
    if (!block) {
        harness_fail("out of memory");
    }
    return block;
}

static Slice load_file(const char *path) {
    struct stat status;
    FILE *file = fopen(path, "rb");
    if (!file || fstat(fileno(file), &status) != 0) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    size_t length = (size_t)status.st_size;
    char *bytes = harness_allocate(length + HARNESS_PADDING, 1);
    if (fread(bytes, 1, length, file) != length) {
        harness_fail("a file of the data set can't be read to its end");
    }
    fclose(file);
    return (Slice){bytes, length};
}

/* Counts the lines that are not empty, and lists them unless `lines` is NULL. */
static size_t split_lines(Slice text, Slice *lines) {
    size_t count = 0;
    for (size_t start = 0; start < text.length;) {
        Slice line = {text.bytes + start, strcspn(text.bytes + start, "\n")};
        if (line.length > 0 && lines) {
            lines[count] = line;
        }
        count += line.length > 0;
        start += line.length + 1;
    }
    return count;
}

static DataSet load_data_set(const char *schema_path, const char *instances_path) {
    Slice instances = load_file(instances_path);
    DataSet set = {load_file(schema_path), NULL, split_lines(instances, NULL)};
    set.documents = harness_allocate(set.document_count, sizeof(Slice));
    split_lines(instances, set.documents);
    return set;
}

double harness_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void measure(const Workload *workload, const DataSet *set) {
    void *prepared = workload->prepare(set);
    size_t fewest = SIZE_MAX;
    double fastest = 0;
    double deadline = harness_seconds() + min_seconds;
    for (int pass = 0; pass < min_passes || harness_seconds() < deadline; pass++) {
        double start = harness_seconds();
        size_t accepted = workload->pass(set, prepared);
        double seconds = harness_seconds() - start;
        fastest = pass == 0 || seconds < fastest ? seconds : fastest;
        fewest = accepted < fewest ? accepted : fewest;
    }
    printf("{\"seconds\": %.9f, \"accepted\": %zu}\n", fastest, fewest);
}

int harness_main(int argc, char **argv, const Workload *workloads, size_t count) {
    if (argc != 4) {
        harness_fail("usage: RUNNER WORKLOAD SCHEMA.json INSTANCES.jsonl");
    }
    for (size_t index = 0; index < count; index++) {
        if (strcmp(argv[1], workloads[index].name) == 0) {
            DataSet set = load_data_set(argv[2], argv[3]);
            measure(&workloads[index], &set);
            return EXIT_SUCCESS;
        }
    }
    harness_fail("this runner has no such workload");
}
