"""Turns a reply into a model, and shows the feedback for one that the model's validators reject."""

from decimal import Decimal

from pydantic import BaseModel, Field

import assay


class Invoice(BaseModel):
    vendor: str
    total: Decimal = Field(ge=0)


contract = assay.Contract(Invoice)
invoice = contract.parse('Here it is: {"vendor": "Harbor Supply", "total": 19.90}')
print(invoice.vendor, invoice.total)

try:
    contract.parse('{"vendor": "Harbor Supply", "total": "about twenty"}')
except assay.VerdictError as error:
    print(error.result.feedback)
