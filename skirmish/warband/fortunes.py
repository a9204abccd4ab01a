"""What an adventure leaves on each figure besides its numbers: injuries, deeds and friends."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import Any

from attrs import evolve

from skirmish.dice.roller import Rolled, Roller
from skirmish.dice.stream import Stream
from skirmish.model.powers import TraitKind
from skirmish.model.rulebook import Rulebook
from skirmish.model.warband import Homecoming, Lot, Member, Standing
from skirmish.rules.downtime.deeds import deeds_due, epitaph, tally, told_of
from skirmish.rules.downtime.feats import Feats
from skirmish.rules.downtime.heroes import HEROES_CHANNEL, open_to, roll_among
from skirmish.text.english import listed


class Fortunes:
    """It changes `everyone`, by id, and keeps what there is to tell of each."""

    def __init__(self, everyone: dict[int, Member], rules: Rulebook, seed: int, turn: int) -> None:
        self.everyone, self.rules, self._turn = everyone, rules, turn
        self.news: dict[int, list[str]] = {id_: [] for id_ in everyone}
        self.rolled: list[Lot] = []
        self.deeds = 0
        self._injured: set[int] = set()
        self._dice = Roller(Stream(seed, HEROES_CHANNEL), self._note)

    def roll_for_injury(self, member: Member, own: Sequence[int], count: int) -> None:
        """With the player's `own` dice, if there are any."""
        if count and min(self._d6(count, member.profile.name, own)) <= self.rules.injuries.lasting:
            self._injured.add(member.id)

    def settle(
        self, party: Mapping[str, Homecoming], feats: Mapping[str, Feats], counts: bool
    ) -> None:
        """`party` and `feats` are by the ids that the figures had in the game."""
        for id_ in self.everyone if counts else ():
            self._mend(id_)
        for figure, homecoming in party.items():
            done = feats.get(figure, Feats())
            self._remember(
                homecoming.member, done, [party[f].member for f in done.saved if f in party]
            )
        alive = [each for each in party.values() if not each.death]
        for homecoming in alive:
            if homecoming.member in self._injured:
                self._injure(homecoming.member)
            self._honour(homecoming.member)
        for one, other in permutations(alive, 2):
            self._befriend(self.everyone[one.member], self.everyone[other.member])
        for homecoming in party.values():
            if homecoming.death:
                self._bury(self.everyone[homecoming.member])

    def told(self, homecoming: Homecoming) -> Homecoming:
        """With its news, which leaves only that of those at home."""
        after, news = self.everyone[homecoming.member].profile, self.news.pop(homecoming.member)
        marks = sorted({*after.traits} ^ {*homecoming.after.traits})
        return evolve(homecoming, after=after, news=tuple(news), marks=tuple(marks))

    def _note(self, roll: Rolled) -> None:
        self.rolled.append(Lot(self._turn, roll.rule, roll.faces, roll.sides, str(roll.result)))

    def _change(self, id_: int, news: str = "", **values: Any) -> None:
        self.everyone[id_] = evolve(self.everyone[id_], **values)
        self.news[id_] += [news] if news else []

    def _gain(self, id_: int, traits: list[str], news: str) -> None:
        profile = self.everyone[id_].profile
        if traits := [trait for trait in traits if trait not in profile.traits]:
            self._change(id_, news, profile=evolve(profile, traits=(*profile.traits, *traits)))

    def _mend(self, id_: int) -> None:
        """An adventure has gone by, for those at home too."""
        member, profile = self.everyone[id_], self.everyone[id_].profile
        traits = tuple(name for name in profile.traits if name not in self.rules.friends.mourning)
        resting = max(0, member.resting - 1)
        self._change(id_, profile=evolve(profile, traits=traits), trained=False, resting=resting)
        if member.resting == 1 and member.standing is Standing.HOME:
            self._change(id_, f"{profile.name} is fit to go out again.", standing=Standing.ACTIVE)

    def _remember(self, id_: int, done: Feats, saved: list[int]) -> None:
        member, career = self.everyone[id_], self.everyone[id_].career
        feats = {str(feat): n for feat, n in (Counter(career.feats) + done.counts).items()}
        debts = Counter(each for each in (*member.saved, *saved) if each in self.everyone)
        twice_at_most = tuple(each for each, n in debts.items() for _ in range(min(n, 2)))
        career = evolve(career, feats=feats, foe=done.foe or career.foe)
        self._change(id_, career=career, saved=twice_at_most)

    def _d6(self, count: int, result: str, own: Sequence[int] = ()) -> tuple[int, ...]:
        faces = tuple(own) or self._dice.throw("injuries", None, count)
        self._note(Rolled("injuries", faces, 6, result))
        return faces

    def _injure(self, id_: int) -> None:
        rules, profile = self.rules.injuries, self.everyone[id_].profile
        possible = open_to(profile, TraitKind.INJURY, self.rules)
        for injury in roll_among(self._dice, possible, self.rules, "injuries"):
            self._gain(id_, [injury], f"{profile.name} comes home with a lasting injury: {injury}.")
            scars = [scar for scar in rules.scars if scar not in profile.traits]
            if scars and self._d6(1, injury)[0] >= rules.shows_on:
                scar = self._dice.pick(scars, "injuries")
                self._gain(id_, [scar], f"{profile.name} has something to show for it: {scar}.")

    def _honour(self, id_: int) -> None:
        for name in deeds_due(self.everyone[id_], self.rules):
            member, deed = self.everyone[id_], self.rules.deeds.list[name]
            told = told_of(member, deed.told, tally(member, deed.feat)) or f"earns the deed {name}"
            news, byname = f"{member.profile.name} {told}", member.career.byname
            taken = {each.career.byname for each in self.everyone.values()}
            if not byname and (free := [each for each in deed.bynames if each not in taken]):
                byname = self._dice.pick(free, "deeds")
                news += f", and is called {byname} from now on"
            else:
                news += ", which will be remembered"
            career = evolve(member.career, deeds=(*member.career.deeds, name), byname=byname)
            self.deeds += 1
            self._change(id_, f"{news}.", career=career, owed=(*member.owed, name))

    def _befriend(self, one: Member, other: Member) -> None:
        ours, theirs = one.profile, other.profile
        debts = one.saved.count(other.id), other.saved.count(one.id)
        has_room = max(len(ours.friends), len(theirs.friends)) < self.rules.friends.most
        if debts[0] and sum(debts) > 1 and has_room and theirs.name not in ours.friends:
            how = f"{ours.name} has saved {theirs.name} twice"
            how = f"{ours.name} and {theirs.name} have saved each other" if debts[1] else how
            friend = evolve(ours, friends=(*ours.friends, theirs.name))
            self._change(one.id, f"{how}, and they are friends for life.", profile=friend)
            self._change(other.id, profile=evolve(theirs, friends=(*theirs.friends, ours.name)))

    def _bury(self, dead: Member) -> None:
        if self.rules.deeds.choices and (words := epitaph(dead, self.rules)):
            self._change(dead.id, f'The stone for {dead.profile.name} reads: "{words}"')
        living = [each for each in self.everyone.values() if not each.standing.gone]
        mourners = [each for each in living if each.profile.name in dead.profile.friends]
        for friend in mourners:
            self._gain(friend.id, list(self.rules.friends.mourning), "")
        if mourners:
            names = listed([friend.profile.name for friend in mourners])
            self._change(dead.id, f"{names} will not soon get over it.")
