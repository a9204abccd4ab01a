"""A band's own copy of its house rules."""

from attrs import evolve

from skirmish.formats.files.faults import Faults, in_file
from skirmish.formats.rules.rulebook import Changes, rules_from
from skirmish.model.warband import Member, Page, Warband
from skirmish.rules.downtime.advancement import career_formula
from skirmish.rules.figures.abilities import unknown_kit
from skirmish.warband.members import rules_of


def change_rules(band: Warband, house_rules: Changes) -> Page:
    """Replace the band's house rules. Nobody's CV changes, even if the formula does."""
    old, new = rules_of(band), rules_from(house_rules)
    with in_file(band.name), Faults() as faults:
        for member in band.members:
            for item in unknown_kit(member.profile, new):
                faults.add(f'{member.profile.name} has "{item}", which those rules do not')
        for thing in band.stash:
            if thing.item not in new.traits and thing.item not in new.weapons:
                faults.add(f'the stash has "{thing.item}", which those rules do not')

    def rebased(member: Member) -> Member:
        shift = career_formula(member.profile, new) - career_formula(member.profile, old)
        return evolve(member, first_formula=member.first_formula + shift)

    changed = evolve(
        band,
        house_rules=dict(house_rules),
        members=tuple(map(rebased, band.members)),
        offers=tuple(offer for offer in band.offers if not unknown_kit(offer.profile, new)),
    )
    text = f"New house rules: {', '.join(house_rules)}" if house_rules else "Standard rules"
    return Page(text, changed)
