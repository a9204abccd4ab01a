"""Any procedure or table between two sides: its exact odds, or one roll of it."""

import inspect
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin

from attrs import evolve
from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from pydantic import Field, StrictBool, StrictInt

from skirmish.dice.expression import DICE
from skirmish.dice.stream import Stream
from skirmish.errors import InputError, unknown
from skirmish.formats.files import bundled, shelf
from skirmish.formats.rosters.figures import figure_json
from skirmish.model.limits import MAX_PARTY
from skirmish.model.powers import TraitKind
from skirmish.model.profile import Profile, Roster
from skirmish.model.rulebook import tables_of
from skirmish.model.setup import Setup
from skirmish.odds.exact import odds_of
from skirmish.odds.procedures import exploring, fighting
from skirmish.odds.procedures.figures import Nameable
from skirmish.odds.procedures.posing import Posed, name_of
from skirmish.odds.procedures.telling import charts_of, harm_rows, result_words
from skirmish.odds.referee import referee
from skirmish.rules.figures.abilities import abilities_of
from skirmish.starting import new_state
from skirmish.text.safety import one_line
from skirmish.web.bodies import Body, scratch_file
from skirmish.web.open_games import TheOpenGames
from skirmish.web.routes.new_game import GameRequest, setup_of
from skirmish.web.views import study as views
from skirmish.web.views.figures import FigureReply
from skirmish.web.views.journal import line_reply

router = APIRouter(prefix="/odds", tags=["odds"])

_POSERS = {name_of(poser): poser for poser in (*fighting.POSERS, *exploring.POSERS)}
_KINDS: dict[type, views.Kind] = {bool: "flag", int: "number", str: "word", list: "words"}
_Word = Annotated[str, Field(max_length=300)]


class Side(Body):
    party: str | None = None
    warband: str | None = None
    army: str | None = None


class Sides(Body):
    ours: Side = Side()
    theirs: Side = Side(army="undead")
    house_rules: str | None = None
    pack: str | None = None


class Posing(Sides):
    procedure: str
    arguments: dict[str, StrictBool | StrictInt | _Word | list[_Word]] = Field(default_factory=dict)
    table: str | None = None
    """The text of a table of the player's own."""
    seed: int | None = None


def _parameters(procedure: str) -> list[views.ParameterReply]:
    """What the terminal takes for it, with the same limits."""
    found = []
    for key, parameter in [*inspect.signature(_POSERS[procedure]).parameters.items()][1:]:
        kind, about = get_args(parameter.annotation)
        kind = get_args(kind)[0] if type(None) in get_args(kind) else kind
        kind, required = _KINDS[get_origin(kind) or kind], parameter.default is parameter.empty
        facts = {"help": about.help or "", "low": about.min, "high": about.max}
        found.append(views.ParameterReply(key=key, kind=kind, required=required, **facts))
    return found


def _check(procedure: str, arguments: dict[str, Any]) -> None:
    if procedure not in _POSERS:
        raise InputError(unknown("procedure", one_line(procedure), _POSERS))
    known = {parameter.key: parameter for parameter in _parameters(procedure)}
    for key in arguments.keys() - known:
        raise InputError(unknown("argument", one_line(key), known))
    for key, each in known.items():
        value = arguments.get(key)
        if value in (None, []) and each.required:
            raise InputError(f'"{key}" is missing')
        if value is not None and _KINDS[type(value)] != each.kind:
            raise InputError(
                f'"{key}" must be {"a list of" if each.kind == "words" else "a"} {each.kind}'
            )
        if type(value) is int and not (each.low or 0) <= value <= (each.high or 0):
            raise InputError(f'"{key}" must be from {each.low} to {each.high:,}')
        if type(value) is list and len(value) > MAX_PARTY:
            raise InputError(f'"{key}" is over the limit of {MAX_PARTY} figures')


def _cast(store: Path, sides: Sides) -> Nameable:
    """Both sides' packs are laid down. Of two bands, the first has its house rules in force."""
    both = sides.ours, sides.theirs
    shared: dict[str, Any] = {"house_rules": sides.house_rules, "pack": sides.pack}
    lists = bundled.every_name("rosters"), bundled.every_name("armylists")
    owners = [
        known.get(n or "") for s in both for known, n in zip(lists, (s.party, s.army), strict=True)
    ]
    with shelf.using(pack for pack in owners if pack and pack is not shelf.BUNDLED):
        setups = [setup_of(store, GameRequest(**dict(side) | shared)) for side in both]
    ours, theirs = map(_figures, both, setups)
    first, other = setups[:: -1 if sides.theirs.warband and not sides.ours.warband else 1]
    kinds = ("weapons", "traits", "actions", "figures")
    kit = {kind: getattr(other.rules, kind) | getattr(first.rules, kind) for kind in kinds}
    armies = setups[bool(sides.theirs.army)].armies
    setup = evolve(first, party=Roster("", ours), armies=armies, rules=evolve(first.rules, **kit))
    return Nameable(setup, any_army=False, foes=theirs)


def _figures(side: Side, setup: Setup) -> tuple[Profile, ...]:
    if not side.army:
        return setup.party.figures
    rows = (row.result for army in setup.armies for row in army.table.rows)
    return tuple({profile.name: profile for profile in rows}.values())


def _posed(cast: Nameable, asked: Posing) -> Posed:
    own = {"name": ""} if asked.table is not None else {}
    arguments: dict[str, Any] = asked.arguments | own
    _check(asked.procedure, arguments)
    if asked.table is not None:
        with scratch_file("Your table", asked.table.encode()) as file:
            return _POSERS[asked.procedure](cast, **arguments | {"name": str(file)})
    # Any other name would be taken for a file on the server.
    name, tables = arguments.get("name"), tables_of(cast.setup.rules)
    if name is not None and name not in ("army", *tables) and not DICE.fullmatch(name):
        raise InputError(unknown("table or dice", one_line(name), ["army", *tables, "2d6"]))
    return _POSERS[asked.procedure](cast, **arguments)


def _chances(cast: Nameable, asked: Posing) -> views.ChancesReply:
    warnings: list[str] = []
    title, trial, _ = _posed(evolve(cast, warn=warnings.append), asked)
    odds = odds_of(trial)
    charts = [views.ChartReply(**chart._asdict()) for chart in charts_of(trial, odds)]
    harm = harm_rows(trial.scene, odds)
    return views.ChancesReply(title=title, charts=charts, harm=harm, warnings=warnings)


@router.post("/sides")
def sides(asked: Sides, open_games: TheOpenGames) -> views.SidesReply:
    """Who is on each side, and all that can be asked about them."""
    cast = _cast(open_games.store, asked)
    rules = cast.setup.rules

    def fighter(profile: Profile) -> views.FighterReply:
        can, figure = abilities_of(profile, rules), FigureReply(**figure_json(profile))
        actions = {each.name: each.action["target"]["side"] for each in can.actions}
        return views.FighterReply(
            figure=figure, shoots=can.range > 0, heals=can.healer, actions=actions
        )

    about = {name: (poser.__doc__ or "").partition("\n")[0] for name, poser in _POSERS.items()}
    return views.SidesReply(
        ours=[*map(fighter, cast.setup.party.figures)],
        theirs=[*map(fighter, cast.foes)],
        conditions=[n for n, trait in rules.traits.items() if trait.kind is TraitKind.CONDITION],
        tables=[*tables_of(rules)],
        procedures=[
            views.ProcedureReply(id=name, about=words, parameters=_parameters(name))
            for name, words in about.items()
        ],
    )


@router.post("")
async def chances(asked: Posing, open_games: TheOpenGames) -> views.ChancesReply:
    """The exact chance of each result."""
    cast = await run_in_threadpool(_cast, open_games.store, asked)
    return await open_games.farm_out(_chances, cast, asked)


@router.post("/roll")
def roll(asked: Posing, open_games: TheOpenGames) -> views.RulingReply:
    """Roll it once. Nothing is kept."""
    posed = _posed(_cast(open_games.store, asked), asked)
    ruling = referee(posed.in_full or posed.trial, Stream(new_state(asked.seed).seed))
    lines, result = [*map(line_reply, ruling.lines)], result_words(asked.procedure, posed, ruling)
    return views.RulingReply(title=posed.title, lines=lines, dice=ruling.dice, result=result)
