"""Format 1 to 2: tags name no module or class, `d66` is tens and units, and powers are data."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from skirmish.store.upgrades import from_1_modes as modes
from skirmish.store.upgrades import from_1_powers as powers

Json = dict[str, Any]

_MANY_SIDES = re.compile(r"(\s*\d*\s*d\s*)(666?(?!\d)[-+–−x×*\d\s]*)", re.IGNORECASE)
_WORDS = ("name", "title", "text", "notes", "description", "intro", "alignment", "columns")


def _same_dice(data: Any) -> Any:
    """A die with 66 sides is now written `d066`."""
    if isinstance(data, dict):
        return {key: each if key in _WORDS else _same_dice(each) for key, each in data.items()}
    if isinstance(data, list):
        return list(map(_same_dice, data))
    dice = isinstance(data, str) and _MANY_SIDES.fullmatch(data)
    return f"{dice[1]}0{dice[2]}" if dice else data


def _dice_in(holder: Any, key: str) -> Any:
    return holder | {key: _same_dice(holder[key])} if holder and key in holder else holder


def _rules_in(holder: Any, key: str) -> Any:
    rules = holder and modes.with_habits(powers.rulebook(_same_dice(holder[key])))
    return holder and holder | {key: modes.with_perks(rules)}


def _tagged(holder: Json) -> Json:
    """`keeper.Box` and `keeper.Progress` both become `keeper`."""
    mode = holder.get("mode")
    return holder | {"mode": mode and mode | {"type": mode["type"].partition(".")[0]}}


def _chapter(chapter: Json) -> Json:
    """`keeper.card_played` becomes `card_played`."""
    events = [event | {"event": event["event"].rpartition(".")[2]} for event in chapter["events"]]
    entries = [
        entry
        | {"edit": _rules_in(entry["edit"], "rules"), "answer": powers.answer(entry["answer"])}
        for entry in chapter["entries"]
    ]
    return chapter | {"events": list(map(modes.event, events)), "entries": entries}


def _setup(setup: Json) -> Json:
    setup = _tagged(_same_dice(setup))
    return setup | {key: powers.rulebook(setup[key]) for key in ("rules", "scenario_rules")}


def _state(state: Json) -> Json:
    return _tagged(_rules_in(state, "amended_rules")) | {
        "groups": powers.groups(state),
        "loose_ranks": True,
    }


def _page(page: Json) -> Json:
    band = _dice_in(page["band"], "house_rules")
    if world := _dice_in(band.get("world"), "house_tables"):
        world |= {"board": [*map(_job, world.get("board", ()))], "job": _job(world.get("job"))}
    return page | {"band": band | {"world": world}}


def _job(job: Json | None) -> Json | None:
    """Whoever was to be slain was named only in the errand's words."""
    boss = job and re.match(r"slay (.+?), who leads ", job["errand"])
    return job | {"villain": boss[1]} if job and boss else job


UPGRADES: Mapping[Any, Callable[[Any], Any]] = {
    "setup": lambda setup: modes.setup(_setup(setup)),
    "state": lambda state: modes.state(_state(state)),
    "chapter": _chapter,
    "log": powers.log,
    "page": _page,
}
