"""A find in the story: what was there and what came of it, told together or not at all."""

from collections.abc import Sequence

from skirmish.model import events as ev
from skirmish.model.powers import filled
from skirmish.render.power_words import sentence
from skirmish.render.story.narrator import Beat, Narrator, Need
from skirmish.render.story.powers import an_item, fate, power_on_the_way
from skirmish.text.english import capital, listed

_ALWAYS_TOLD = 2
"""So many finds are turning points. A long story may lose the rest."""


def tell_find(n: Narrator, events: Sequence[ev.Event]) -> Beat:
    """Its author's words stand for the conditions and wounds, and for the choice itself."""
    worded = sum(isinstance(event, ev.Said) for event in events) > 1
    sentences, gains, fallen = [], [], False
    for event in events:
        if isinstance(event, ev.Said):
            names = {"self": event.figure, "target": event.target or event.figure}
            named = {key: n.name(id_) for key, id_ in names.items()}
            said = filled(event.say.replace("The party ", f"{capital(n.we)} "), **named)
            sentences.append(sentence(said))
        elif isinstance(event, ev.Looted) and event.item:
            gains.append(f"{an_item(event.item)} for {n.name(event.figure)}")
        elif isinstance(event, ev.Looted) and event.gold > 0:
            gains.append(f"{event.gold:,} gold")
        elif beat := fate(n, event) or (None if worded else power_on_the_way(n, event)):
            sentences.append(beat.text)
            fallen |= beat.need is Need.ESSENTIAL
    if gains:
        sentences.append(n.vary("gains", "That makes {}.", "It comes to {}.", "The haul is {}."))
        sentences[-1] = sentences[-1].replace("{}", listed(gains))
    n.vary("find", "")
    need = Need.TURNING_POINT if n.said("find") <= _ALWAYS_TOLD else Need.EVENT
    return Beat(Need.ESSENTIAL if fallen else need, " ".join(sentences))
