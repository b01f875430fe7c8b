"""Asks an async model until the city that it names stands in the source text."""

import asyncio

from pydantic import BaseModel

import assay


class Trip(BaseModel):
    city: str


async def scripted_model(feedback: str | None) -> str:
    """Stands in for a call to your provider, so that this runs without a key."""
    return '{"city": "Lisbon"}' if feedback else '{"city": "Madrid"}'


async def main() -> None:
    contract = assay.Contract(Trip, grounded=["/city"])
    print(await contract.ask(scripted_model, context="We fly to Lisbon on Monday."))


asyncio.run(main())
