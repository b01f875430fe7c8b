/* Offers numbers. */
#include "cases/search.h"

bool offer_numbers(Search *search, unsigned types) {
    return search_offer(search, types & JSON_INTEGER ? TEXT("1") : TEXT("1.5"));
}
