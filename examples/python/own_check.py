"""Joins what only your application knows to the verdict and the feedback."""

from collections.abc import Iterator

from pydantic import BaseModel

import assay

STOCK = {"AB-7": 12}


class Order(BaseModel):
    sku: str
    count: int


def is_stocked(order: Order) -> Iterator[assay.Problem]:
    if order.sku not in STOCK:
        yield assay.Problem(f"there is no product {order.sku}", at="/sku")
    elif order.count > STOCK[order.sku]:
        yield assay.Problem("that is more than is in stock", at="/count", severity="medium")


contract = assay.Contract(Order, checks=[is_stocked])
print(contract.check('{"sku": "ZZ-9", "count": 2}').feedback)
print(contract.parse('{"sku": "AB-7", "count": 40}', accept_review=True))
