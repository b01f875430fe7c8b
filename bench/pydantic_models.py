"""The schemas of some generated sets as pydantic models, since pydantic can't read a schema."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

Airport = Annotated[str, Field(min_length=3, max_length=3)]


class Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class ToolCall(Strict):
    origin: Airport
    destination: Airport
    date: str
    passengers: Annotated[int, Field(ge=1, le=9)]
    cabin: Literal["economy", "premium", "business", "first"] = "economy"
    nonstop: bool = False
    airlines: Annotated[list[str], Field(max_length=10)] = []


class Reading(Strict):
    sensor: Annotated[int, Field(ge=0)]
    values: list[Annotated[float, Field(ge=-1000, le=1000)]]


class Article(Strict):
    title: str
    body: Annotated[str, Field(min_length=1)]


MODELS: dict[str, type[Strict]] = {"tool-call": ToolCall, "numbers": Reading, "text": Article}
