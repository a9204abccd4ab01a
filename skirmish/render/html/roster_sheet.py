"""A warband on one printable page, to take to a real table."""

from collections.abc import Sequence

from skirmish.model.rulebook import Rulebook
from skirmish.model.warband import Member, Page, Standing
from skirmish.render.html.pages import PAGES
from skirmish.render.portraits import effect_of, outline
from skirmish.render.terminal.warbands import career_line, entry_text, standing_line
from skirmish.rules.downtime.deeds import epitaph
from skirmish.text.calendar import month_name

LATEST = 8
"""How many adventures, and how many of the fallen, there is room for."""


def roster_sheet(ledger: Sequence[Page], gone: Sequence[Member], rules: Rulebook) -> str:
    band = ledger[-1].band
    profiles = [member.profile for member in band.members]
    bond = rules.friends.bond if any(profile.friends for profile in profiles) else ()
    traits = (name for profile in profiles for name in (*profile.traits, *bond))
    fallen = [member for member in gone if member.standing is Standing.DEAD]
    return PAGES.get_template("roster_sheet.html").render(
        band=band,
        standing=standing_line(band),
        order=band.party.marching_order,
        weapons={name: effect_of(name, rules) for p in profiles for name in p.weapons},
        traits={name: effect_of(name, rules) for name in traits if name in rules.traits},
        adventures=[page for page in ledger if page.aftermath][-LATEST:],
        fallen=fallen[-LATEST:],
        unlisted=len(fallen[:-LATEST]),
        outline=lambda profile: outline(profile, rules),
        month_name=month_name,
        entry_text=entry_text,
        career_line=career_line,
        epitaph=lambda member: epitaph(member, rules),
    )
