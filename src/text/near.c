/* Edit distance between short names. */
#include "text/near.h"

enum {
    LONGEST_NAME = 48
};

typedef struct {
    char bytes[LONGEST_NAME];
    size_t length;
} Folded;

static Folded fold(Text name) {
    Folded folded = {.length = 0};
    for (size_t index = 0; index < name.length; index++) {
        char byte = name.bytes[index];
        if (byte != '_' && byte != '-' && byte != ' ') {
            folded.bytes[folded.length++] = ascii_to_lower(byte);
        }
    }
    return folded;
}

static size_t smaller(size_t left, size_t right) {
    return left < right ? left : right;
}

/* Computes edit distance by dynamic programming, where swapping two neighbours is one edit. Only
 * the last three rows of the table are kept. */
static size_t edit_distance(const Folded *left, const Folded *right) {
    size_t rows[3][LONGEST_NAME + 1] = {{0}};
    for (size_t row = 0; row <= left->length; row++) {
        size_t *current = rows[row % 3];
        const size_t *above = rows[(row + 2) % 3];
        const size_t *two_above = rows[(row + 1) % 3];
        for (size_t column = 0; column <= right->length; column++) {
            if (row == 0 || column == 0) {
                current[column] = row + column;
                continue;
            }
            size_t replaced =
                above[column - 1] + (left->bytes[row - 1] != right->bytes[column - 1]);
            current[column] = smaller(replaced, smaller(above[column], current[column - 1]) + 1);
            if (row > 1 && column > 1 && left->bytes[row - 1] == right->bytes[column - 2] &&
                left->bytes[row - 2] == right->bytes[column - 1]) {
                current[column] = smaller(current[column], two_above[column - 2] + 1);
            }
        }
    }
    return rows[left->length % 3][right->length];
}

NearName near_name_begin(Text given) {
    /* One edit turns most words of three letters into another word. */
    size_t most_edits = (size_t)(given.length >= 4) + (size_t)(given.length >= 9);
    return (NearName){.given = given, .distance = most_edits + 1};
}

bool near_name_consider(NearName *near, Text known) {
    if (near->given.length > LONGEST_NAME || known.length > LONGEST_NAME) {
        return false;
    }
    Folded ours = fold(near->given);
    Folded theirs = fold(known);
    size_t shorter = smaller(ours.length, theirs.length);
    if (shorter == 0 || ours.length + theirs.length - 2 * shorter >= near->distance) {
        return false;
    }
    size_t distance = edit_distance(&ours, &theirs);
    if (distance >= near->distance) {
        return false;
    }
    near->best = known;
    near->distance = distance;
    return true;
}
