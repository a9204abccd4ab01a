"""Hatchling's build backend, with mypyc fetched for a wheel and not for an editable install."""

from typing import Any

from hatchling.build import *  # noqa: F403
from hatchling.build import get_requires_for_build_wheel as hatchling_needs

MYPYC_NEEDS = ["mypy~=2.5.0", "setuptools>=70", "attrs>=24.2"]
"""mypyc comes with mypy. It is held to the release that the tests are run on."""


def get_requires_for_build_wheel(config_settings: dict[str, Any] | None = None) -> list[str]:
    return [*hatchling_needs(config_settings), *MYPYC_NEEDS]
