"""Every way that a request can fail, as `{"error": ...}` in words that suit a page."""

import re
from typing import Any

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from skirmish.errors import InputError, SkirmishError
from skirmish.store import ChangedElsewhereError
from skirmish.text.safety import one_line
from skirmish.web.views.reply import ErrorReply
from skirmish.web.views.settings import label_of

_UNREADABLE = "the request is not JSON that can be read"
_STATUSES = {
    400: _UNREADABLE,
    404: "there is nothing at that address",
    405: "that address does not take that kind of request",
}
_FAULTS = {
    "missing": "is missing",
    "extra_forbidden": "is not something that this request takes",
    "greater_than_equal": "must be {ge:,} or more",
    "less_than_equal": "must be {le:,} or less",
    "less_than": "must be under {lt:,}",
    "string_too_long": "is over the limit of {max_length:,} characters",
    "too_long": "is over the limit of {max_length:,}",
    "too_short": "is empty",
    "enum": "must be {expected}",
    "literal_error": "must be {expected}",
    "value_error": "{error}",
}
_TYPES = {
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "string": "plain text",
    "tuple": "a list",
    "dict": "a JSON object",
    "model": "a JSON object",
}


def refusal(status: int, cause: str) -> JSONResponse:
    # A cause may quote half of a surrogate pair, which UTF-8 cannot carry.
    reply = ErrorReply(error=cause.encode(errors="replace").decode())
    return JSONResponse(reply.model_dump(), status)


async def _ours(request: Request, error: SkirmishError) -> JSONResponse:
    if isinstance(error, ChangedElsewhereError):
        return refusal(409, str(error))
    cause = re.sub(r"(?m)^setting: (\w+)(?=[:,] )", lambda key: label_of(key[1]), str(error))
    return refusal(400 if isinstance(error, InputError) else 500, cause)


async def _invalid(request: Request, error: RequestValidationError) -> JSONResponse:
    fault = error.errors()[0]
    kind, keys = fault["type"], [key for key in fault["loc"][1:] if isinstance(key, str)]
    if kind == "json_invalid":
        return refusal(400, _UNREADABLE)
    if keys[:1] == ["settings"] and keys[1:]:
        return refusal(400, f"{label_of(one_line(keys[1][:60]))}: it cannot be set to that")
    subject = f'"{one_line(keys[-1][:60])}"' if keys else "the request"
    wanted = _TYPES.get(kind.partition("_")[0]) if kind != "string_pattern_mismatch" else None
    cause = _FAULTS.get(kind, f"must be {wanted}" if wanted else "cannot be that")
    return refusal(400, f"{subject} {cause.format_map(fault.get('ctx', {}))}")


async def _unserved(request: Request, error: HTTPException) -> JSONResponse:
    return refusal(error.status_code, _STATUSES.get(error.status_code, error.detail))


async def _unforeseen(request: Request, error: Exception) -> JSONResponse:
    return refusal(500, "something went wrong in the server: its terminal says what")


HANDLERS: dict[Any, Any] = {
    SkirmishError: _ours,
    RequestValidationError: _invalid,
    HTTPException: _unserved,
    Exception: _unforeseen,
}
