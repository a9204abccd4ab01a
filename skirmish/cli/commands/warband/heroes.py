"""`skirmish warband hero`, and what is done in town: `choose`, `cure`, `train`, `sell`, `stash`."""

from typing import Annotated

import typer
from rich.text import Text
from typer import Argument, Option

from skirmish.cli import options
from skirmish.cli.commands.warband.shared import (
    AnyFigure,
    Figure,
    Name,
    examples,
    make,
    suggest,
    tell,
)
from skirmish.cli.console import console, print_json, warn
from skirmish.formats.packs.laying import rules_for
from skirmish.formats.warbands import member_json
from skirmish.model.rulebook import Rulebook
from skirmish.model.warband import MAX_TALLY, Member, Warband
from skirmish.render.portraits import effect_of, introduction, portrait
from skirmish.render.terminal.warbands import career_table, glossary, stat_lines
from skirmish.rules.downtime.deeds import epitaph
from skirmish.rules.downtime.heroes import BACKGROUND, of_kind
from skirmish.starting import new_state
from skirmish.store import open_store
from skirmish.warband import learning, ledger, spending, stash
from skirmish.warband.members import named, rules_of

app = typer.Typer()

Words = Annotated[list[str] | None, Argument(metavar="[TRAIT]")]
Item = Annotated[list[str], Argument(metavar="ITEM", help="A weapon or kit.")]


@app.command(epilog=examples("hero Wolves Wren"))
def hero(name: Name, figure: Figure, json: options.Json = False) -> None:
    """Show one figure's scars, friends, deeds, kit and career."""
    muster, pages = ledger.history(open_store(), name)
    band, rules = muster.band, rules_of(muster.band)
    member = named(figure, [*band.members, *muster.gone])
    if json:
        print_json(member_json(member) | {"epitaph": epitaph(member, rules)})
        return
    console().print(Text(member.title, "bold"), introduction(member, rules), sep="\n")
    if words := epitaph(member, rules):
        console().print(Text(f'"{words}"', "italic"))
    console().print("", stat_lines([member], rules), sep="\n")
    for heading, entries in portrait(member, rules).items():
        console().print(glossary(heading, entries))
    console().print("", career_table(member, pages), sep="\n")
    for verb in () if member.standing.gone else ("choose", "cure"):
        _offer(band, member, rules, verb)


def _offer(band: Warband, member: Member, rules: Rulebook, verb: str) -> bool:
    """List what the figure could do of one kind. False if there is nothing."""
    wants = [want for want in spending.wants_of(band, member, rules, {}) if want.verb == verb]
    if wants:
        entries = [(want.subject, want.terms(rules)) for want in wants]
        console().print(glossary(spending.heading(verb, member), entries))
        suggest("For example:", "warband", verb, band.name, member.profile.name, wants[0].subject)
    return bool(wants)


def _offer_to_all(name: str, figure: str | None, verb: str, nothing: str) -> None:
    band = ledger.muster(open_store(), name).band
    members = (named(figure, band.members),) if figure else band.members
    if not sum(_offer(band, member, rules_of(band), verb) for member in members):
        tell(nothing)


@app.command(
    epilog=examples("choose Wolves                  what is on offer", "choose Wolves Wren dodger")
)
def choose(name: Name, figure: AnyFigure = None, trait: Words = None) -> None:
    """Take the attribute or spell that a deed has earned."""
    if figure and trait:
        make(name, lambda band, _: learning.choose(band, figure, " ".join(trait)))
    else:
        _offer_to_all(name, figure, "choose", "There is no deed to learn from")


@app.command(
    epilog=examples("cure Wolves               what can be cured", "cure Wolves Osric limp")
)
def cure(
    name: Name,
    figure: AnyFigure = None,
    injury: Annotated[list[str] | None, Argument(metavar="[INJURY]")] = None,
) -> None:
    """Pay to have an injury treated."""
    if figure:
        make(name, lambda band, _: learning.cure(band, figure, " ".join(injury or ()) or None))
    else:
        _offer_to_all(name, None, "cure", "Nobody has an injury that can be cured")


@app.command(
    epilog=examples(
        "train Wolves Wren            what it could learn, and the prices",
        "train Wolves Wren brawler",
        "train Wolves Wren rep",
    )
)
def train(name: Name, figure: Figure, trait: Words = None) -> None:
    """Pay for an attribute or a point of Rep."""
    if trait:
        make(name, lambda band, _: learning.train(band, figure, " ".join(trait)))
    else:
        _offer_to_all(name, figure, "train", "It can train in nothing now")


@app.command(
    epilog=examples(
        "past Wolves Wren                 roll it", "past Wolves Wren halfling locksmith"
    )
)
def past(
    name: Name,
    figure: Figure,
    traits: Annotated[list[str] | None, Argument(metavar="[TRAIT]...")] = None,
    seed: options.Seed = None,
) -> None:
    """Give a figure a kin, a profession and an attribute."""
    drawn = new_state(seed).seed
    make(name, lambda band, _: learning.give_a_past(band, figure, traits or (), drawn))


@app.command(epilog=examples("backgrounds"))
def backgrounds(rules: options.Rules = None, pack: options.Packs = None) -> None:
    """List every kin, profession, attribute and deed."""
    rulebook = rules_for(rules, warn)
    for kind in BACKGROUND:
        names = of_kind(rulebook.traits, kind, rulebook)
        console().print(glossary(kind.title(), [(n, effect_of(n, rulebook)) for n in names]))
    console().print(glossary("Deeds", [(n, deed.text) for n, deed in rulebook.deeds.list.items()]))
    wishes = {"hero": "Red Maud: dwarf, soldier, brawler"}
    suggest(
        "\nTo found a band around a Star of your choosing:", "warband", "new", "Wolves", **wishes
    )


@app.command(
    "stash", epilog=examples("stash Wolves Wren crossbow", "stash Wolves Osric crossbow --take")
)
def stash_command(
    name: Name,
    figure: Figure,
    item: Item,
    take: Annotated[bool, Option("--take", help="Take it out, for the figure.")] = False,
) -> None:
    """Put a weapon or kit in the stash, or take it out."""
    move = stash.take_out if take else stash.put_away
    make(name, lambda band, _: move(band, figure, " ".join(item)))


@app.command(epilog=examples("sell Wolves crossbow", "sell Wolves sword --from Wren"))
def sell(
    name: Name,
    item: Item,
    owner: Annotated[str | None, Option("--from", metavar="FIGURE", help="Whose it is.")] = None,
) -> None:
    """Sell something from the stash, or from a figure."""
    make(name, lambda band, _: stash.sell(band, " ".join(item), owner))


@app.command(epilog=examples("spend Wolves --keep 100"))
def spend(
    name: Name,
    keep: Annotated[int, Option(metavar="N", min=0, max=MAX_TALLY, help="Gold to keep.")] = 0,
) -> None:
    """Let a bot do the shopping.

    It chooses for deeds, sells the stash, and buys, cures and trains. One undo reverses it.
    """
    from skirmish.campaign.market import wares

    page = ledger.write(open_store(), name, lambda b, _: spending.day_in_town(b, keep, wares(b)))
    for sentence in [step.what for step in page.payments] or [page.text]:
        tell(sentence)
    tell(f"{page.band.name} has {page.band.gold:,} gold")
