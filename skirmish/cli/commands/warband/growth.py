"""`skirmish warband new`, `record`, `recruit` and `buy`."""

from collections.abc import Sequence
from typing import Annotated

import typer
from typer import Argument, Option

from skirmish.cli import options
from skirmish.cli.commands.warband.shared import (
    Name,
    examples,
    make,
    numbers,
    print_band,
    suggest,
    tell,
)
from skirmish.cli.console import console, print_json, warn
from skirmish.cli.options import Several
from skirmish.errors import InputError
from skirmish.formats.files.faults import in_file
from skirmish.formats.files.strict import structure
from skirmish.formats.packs.laying import house_rules_for
from skirmish.formats.rosters.armies import load_army
from skirmish.formats.rosters.parties import load_roster
from skirmish.formats.rules.rulebook import rules_from
from skirmish.formats.warbands import aftermath_json
from skirmish.model.careers import WITNESSED, Feat
from skirmish.model.limits import MAX_MUSTER_CV
from skirmish.model.results import Outcome
from skirmish.model.warband import MAX_TALLY, Member, Page, Warband
from skirmish.render.portraits import effect_of
from skirmish.render.terminal.aftermath import aftermath_table
from skirmish.render.terminal.warbands import glossary, offers_table
from skirmish.rules.downtime.heroes import backgrounds
from skirmish.starting import new_state
from skirmish.store import open_store
from skirmish.warband import hiring, kit, ledger, real_table
from skirmish.warband.hiring import BUDGET, RECRUITS
from skirmish.warband.house_rules import change_rules
from skirmish.warband.members import named, rules_of

app = typer.Typer()

Gold = Annotated[int, Option(metavar="N", min=0, max=MAX_TALLY, help="Gold pieces.")]
Recruits = Annotated[
    str | None,
    Option("--army", metavar="LIST", help="A list to recruit from, and not adventurers."),
]


@app.command(
    epilog=examples(
        "new Dragons --from brass-dragons",
        "new Wolves --from my-band.xlsx --rules house.toml",
        'new Wolves --cv 10 --star "Red Maud"    a new Star, and recruits',
        'new Wolves --hero "Red Maud: dwarf, soldier" --hero "Wren: elf, archer"',
        "backgrounds                             what a hero can be",
    )
)
def new(
    name: Name,
    source: Annotated[
        str | None, Option("--from", metavar="ROSTER", help="A bundled roster or a file.")
    ] = None,
    cv: Annotated[
        int | None,
        Option(
            metavar="N", min=1, max=MAX_MUSTER_CV, help=f"Build to this CV.  [default: {BUDGET}]"
        ),
    ] = None,
    star: Annotated[str | None, Option(metavar="NAME", help="The new Star's name.")] = None,
    hero: Annotated[
        Several,
        Option(
            metavar='"NAME: WORD, ..."',
            help="A hero's kin, profession, attributes or figure in the list. The first is the "
            "Star. What you leave out is rolled.",
        ),
    ] = None,
    army: Recruits = None,
    seed: options.Seed = None,
    gold: Gold = 0,
    rules: options.Rules = None,
    pack: options.Packs = None,
    json: options.Json = False,
) -> None:
    """Found a band from a roster, or build one to a budget."""
    house_rules = house_rules_for(rules, warn, roster=source, army=army)
    rulebook = rules_from(house_rules)
    if source is None:
        seed, listed = new_state(seed).seed, load_army(army or RECRUITS, rulebook, warn)
        wishes = [_wish(text) for text in hero or ()]
        roster = hiring.built_to(cv or BUDGET, star or "", listed, house_rules, seed, wishes)
    elif (cv, star, army, seed) == (None,) * 4 and not hero:
        roster = load_roster(source, rulebook, warn)
    else:
        raise InputError(
            "--cv, --star, --hero, --army and --seed build a band, so they cannot have --from"
        )
    page = hiring.founding(name, roster, house_rules, gold, seed)
    ledger.found(open_store(), page)
    print_band(ledger.Muster(page.band, (), None), json)
    if not json:
        if source is None:
            own = [n for n in backgrounds(rulebook) if any(n in p.traits for p in roster.figures)]
            console().print(glossary("What they are", [(n, effect_of(n, rulebook)) for n in own]))
        suggest(f"\n{page.text}. To take it in:", "play", "cellars", warband=page.band.name)


def _wish(text: str) -> hiring.Wish:
    """With no colon, it is only a name."""
    name, _, words = text.partition(":")
    return hiring.Wish(name.strip(), [word.strip() for word in words.split(",") if word.strip()])


@app.command(
    epilog=examples(
        'record Wolves --outcome success --place "the Mine" --gold 90',
        "record Wolves --outcome success --dead Wren=troll --dice Osric=5,2,6",
        "record Wolves --outcome withdrew --out Osric --used Osric=potion",
    )
)
def record(
    name: Name,
    outcome: Annotated[str, Option(metavar="WORD", help="success, withdrew or wiped_out.")],
    place: Annotated[str, Option(metavar="TEXT", help="Where it was.")] = "the Lair",
    gold: Gold = 0,
    dead: Annotated[Several, Option(metavar="FIGURE[=FOE]", help="Died, and by what.")] = None,
    out: Annotated[Several, Option(metavar="FIGURE", help="Was put out, and recovered.")] = None,
    cheated: Annotated[Several, Option(metavar="FIGURE", help="A Star who cheated death.")] = None,
    kills: Annotated[Several, Option(metavar="FIGURE=N", help="Enemies that it felled.")] = None,
    found: Annotated[
        Several, Option(metavar="FIGURE=ITEM", help="Kit that it brought home.")
    ] = None,
    used: Annotated[
        Several, Option(metavar="FIGURE=ITEM", help="Kit that it used or lost.")
    ] = None,
    dice: Annotated[
        Several,
        Option(
            metavar="FIGURE=5,2,6", help="Your dice for Rep, Hardiness and SS; then for injury."
        ),
    ] = None,
    feat: Annotated[
        Several, Option(metavar="FIGURE=FEAT", help=f"One more of: {', '.join(WITNESSED)}.")
    ] = None,
    saved: Annotated[Several, Option(metavar="FIGURE=FRIEND", help="Whom it saved.")] = None,
    seed: options.Seed = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Show it, and change nothing.")] = False,
    json: options.Json = False,
) -> None:
    """Enter an adventure that was played at a real table. Repeat a flag for each figure."""
    with in_file("--outcome"):
        ending = structure(outcome, Outcome)
    told = _pairs(feat, "--feat", "villains")
    with in_file("--feat"):
        feats = [(who, structure(word, Feat)) for who, word in told]
    account = real_table.Account(
        outcome=ending,
        place=place,
        gold=gold,
        dead=[(who, foe) for who, _, foe in (each.partition("=") for each in dead or ())],
        out=out or (),
        cheated=cheated or (),
        kills=[(who, sum(numbers(n, "--kills"))) for who, n in _pairs(kills, "--kills", "3")],
        found=_pairs(found, "--found", "potion"),
        used=_pairs(used, "--used", "potion"),
        dice=[(who, numbers(faces, "--dice")) for who, faces in _pairs(dice, "--dice", "5,2,6")],
        feats=feats,
        saved=_pairs(saved, "--saved", "Osric"),
    )
    drawn = new_state(seed).seed
    page = ledger.write(
        open_store(), name, lambda b, _: real_table.record(b, account, drawn), dry_run
    )
    assert page.aftermath
    if json:
        print_json(aftermath_json(page.aftermath) | {"seed": drawn})
        return
    console().print(aftermath_table(page.aftermath))
    thrown = sum(len(figure.rolls) for figure in page.aftermath.figures)
    thrown += sum(len(lot.dice) for lot in page.aftermath.rolled)
    if thrown > sum(len(faces) for _, faces in account.dice):
        tell(f"Dice that you did not give were rolled with seed {drawn}")
    if dry_run:
        tell("This was a dry run: nothing has changed")


def _pairs(given: Sequence[str] | None, flag: str, example: str) -> list[tuple[str, str]]:
    pairs = []
    for text in given or ():
        figure, equals, value = text.rpartition("=")
        if not equals:
            raise InputError(f'{flag}: "{text[:60]}" needs a figure, like {flag} Wren={example}')
        pairs.append((figure, value))
    return pairs


@app.command(
    epilog=examples(
        "recruit Wolves                        a Star looks; then",
        "recruit Wolves --hire 1,2",
        "recruit Wolves --from friends.csv     figures of your own",
        'recruit Wolves --new-star "Red Maud"  free, if the band has no Star',
    )
)
def recruit(
    name: Name,
    hire: Annotated[str | None, Option(metavar="1,2|all", help="Hire these offers.")] = None,
    source: Annotated[
        str | None, Option("--from", metavar="ROSTER", help="Hire every figure of a roster.")
    ] = None,
    new_star: Annotated[str | None, Option(metavar="NAME", help="Add a new Star.")] = None,
    free: Annotated[bool, Option("--free", help="Pay nothing.")] = False,
    army: Recruits = None,
    star: Annotated[str | None, Option(metavar="FIGURE", help="The Star who looks.")] = None,
    dice: Annotated[str | None, Option(metavar="1,3", help="Your own dice for the test.")] = None,
    seed: options.Seed = None,
    pack: options.Packs = None,
    json: options.Json = False,
) -> None:
    """Look for recruits, and hire them."""
    ways = [way for way in (hire, source, new_star) if way is not None]
    if len(ways) > 1:
        raise InputError("give only one of --hire, --from and --new-star")
    if ways and (army or star or dice):
        raise InputError("--army, --star and --dice are for looking: look first, and then hire")
    drawn = new_state(seed).seed
    store = open_store()
    # Read before the band is locked, since a roster may be typed at standard input.
    own = ledger.muster(store, name).band.house_rules
    house_rules = house_rules_for(roster=source, army=army, kept=own)
    rules = rules_from(house_rules)
    roster = None if source is None else load_roster(source, rules, warn)
    listed = None if ways else load_army(army or RECRUITS, rules, warn)

    def change(band: Warband, gone: Sequence[Member]) -> Page:
        if house_rules != own:
            band = change_rules(band, house_rules).band
        if listed:
            faces = numbers(dice, "--dice") if dice else ()
            return hiring.seek(band, listed, drawn, star, faces, gone)
        if roster:
            return hiring.take_on(band, gone, roster.figures, free)
        if new_star is not None:
            return hiring.raise_star(band, gone, new_star, drawn, free)
        chosen = None if hire == "all" else numbers(hire or "", "--hire")
        return hiring.hire(band, gone, chosen, free)

    page = ledger.write(store, name, change)
    if json:
        print_band(ledger.muster(store, name), json)
        return
    band = page.band
    tell(page.text)
    if band.offers and not (roster or new_star):
        console().print("", offers_table(band.offers, rules), sep="\n")
        lead = f"\nThe band has {band.gold:,} gold. To hire:"
        suggest(lead, "warband", "recruit", band.name, hire=band.offers[0].number)


@app.command(
    epilog=examples(
        "buy Wolves                  the prices",
        "buy Wolves Wren             what Wren could use",
        "buy Wolves Wren crossbow",
    )
)
def buy(
    name: Name,
    figure: Annotated[str | None, Argument(metavar="[FIGURE]", help="Who gets it.")] = None,
    item: Annotated[list[str] | None, Argument(metavar="[ITEM]", help="A weapon or kit.")] = None,
) -> None:
    """Buy a weapon, armour, kit or a spell; or list the prices.

    On campaign they are the town's, and what it has not got costs more to send for.
    """
    # Only here is the campaign needed, for a band that buys in one of its towns.
    from skirmish.campaign import market

    if figure is not None and item:
        make(name, lambda band, _: market.buy(band, figure, " ".join(item)))
        return
    band = ledger.muster(open_store(), name).band
    rules, buyer = rules_of(band), None if figure is None else named(figure, band.members).profile
    for shelf, stock in market.shelves(band).items():
        if rows := [
            (ware, f"{price:,} gold. {effect_of(ware, rules)}")
            for ware, price in stock.items()
            if not buyer or kit.is_of_use(buyer, ware, rules)
        ]:
            console().print(glossary(shelf, rows))
    tell(f"\n{band.name} has {band.gold:,} gold")
