"""TOML laid out for people to edit, with a value or a table's row on each line."""

import re

import tomli_w


def key_text(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _value_text(key)


def assignment(key: str, value: object) -> str:
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        rows = "".join(f"  {_value_text(row)},\n" for row in value)
        return f"{key_text(key)} = [\n{rows}]"
    return f"{key_text(key)} = {_value_text(value)}"


def _value_text(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(assignment(*pair) for pair in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_value_text, value))}]"
    return tomli_w.dumps({"value": value}).removeprefix("value = ").removesuffix("\n")
