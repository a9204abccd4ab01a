"""What the news and the chronicle say of each figure after a game."""

from skirmish.campaign.days import Days
from skirmish.model.careers import Feat
from skirmish.model.warband import Page, Warband
from skirmish.rules.downtime.advancement import Stat
from skirmish.text.english import listed, ordinal

_A_NEWCOMER = 3
"""Adventures, up to which a figure's grave is not in the chronicle."""
_MOST_TOLD = 2
"""Of the survivors' fortunes in one adventure, for the chronicle. The news has them all."""


def count_the_cost(days: Days, page: Page) -> None:
    """The dead share a sentence."""
    assert page.aftermath
    deaths: dict[str, list[str]] = {}
    for figure in page.aftermath.figures:
        if figure.death:
            how = figure.death.removesuffix(f" in {page.aftermath.place}")
            deaths.setdefault("lost there" if how == "died" else how, []).append(figure.after.name)
    if spared := [f.after.name for f in page.aftermath.figures if f.cheated_death and not f.death]:
        fate = "are left for dead, and live" if spared[1:] else "is left for dead, and lives"
        days.tell(f"{listed(spared)} {fate}.")
    if deaths:
        (how, names), *others = sorted(deaths.items(), reverse=True)
        also = (f"; {listed(who)} {fate.removeprefix('slain ')}" for fate, who in others)
        days.tell(f"{listed(names)} {'are' if names[1:] else 'is'} {how}{''.join(also)}.")
    eldest = max(page.departed, key=lambda member: member.career.adventures, default=None)
    for figure in (each for each in page.aftermath.figures if each.death):
        mourned = eldest and eldest.id == figure.member and eldest.career.adventures > _A_NEWCOMER
        for sentence in figure.news:
            days.tell(sentence, bool(mourned))


def victor(band: Warband, page: Page) -> str:
    """Whoever has felled a villain since the band was as it was; or else the band itself."""
    before = {member.id: member.career.feats.get(Feat.VILLAINS, 0) for member in band.members}
    everyone = (*page.band.members, *page.departed)
    found = (m for m in everyone if m.career.feats.get(Feat.VILLAINS, 0) > before[m.id])
    return next((member.profile.name for member in found), "the band")


def tell_their_fortunes(days: Days, page: Page) -> None:
    """The chronicle has a few by-names, new friendships and a Star's injuries."""
    assert page.aftermath
    careers = {member.id: member.career for member in page.band.members}
    room = _MOST_TOLD * bool(page.aftermath.number) - len(page.departed)
    for figure in (each for each in page.aftermath.figures if not each.death):
        before, after, career = figure.before, figure.after, careers[figure.member]
        gained = {career.byname, *after.friends, *after.traits * after.star}
        gained -= {"", *before.friends, *before.traits}
        for sentence in figure.news:
            notable = room > 0 and any(word in sentence for word in gained)
            room -= notable
            if notable and career.foe and career.foe in sentence and days.has_told(career.foe):
                days.say("byname", name=after.name, byname=career.byname)
            else:
                days.tell(sentence, notable)
    for sentence in page.aftermath.at_home:
        days.tell(sentence, notable=False)
    most = days.tables.hardiest(page.aftermath.number - 1)
    rolls = (roll for figure in page.aftermath.figures for roll in figure.rolls)
    held = any(r.stat == Stat.HARDINESS and r.before == r.after == most < r.die for r in rolls)
    if held and (later := days.tables.hardiness[most:]):
        days.say("unseasoned", notable=False, most=most, nth=ordinal(later[0]))
