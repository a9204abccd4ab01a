"""What every reply is built on, and the replies that several subjects share."""

from typing import Annotated, TypeAlias, TypeVar

from pydantic import BaseModel, Field
from pydantic.json_schema import SkipJsonSchema

T = TypeVar("T")
Omitted: TypeAlias = Annotated[
    T | SkipJsonSchema[None], Field(exclude_if=lambda value: value is None)
]
"""A key that is left out when it has no value."""


class Reply(BaseModel, extra="forbid"):
    """A key that is not declared is an error, so the schema leaves none out."""


class ErrorReply(Reply):
    error: str


class NameReply(Reply):
    name: str
