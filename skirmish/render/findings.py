"""What a simulation found, and the words for it that the terminal and the report share."""

from attrs import frozen

from skirmish.model.results import Outcome
from skirmish.render.terminal.chances import percent
from skirmish.text.english import capital, counted, spaced

SIGNIFICANT = 0.05
"""A gap that luck gives less often than this is taken to be real."""


@frozen
class Fortune:
    """How one figure fared, on average."""

    name: str
    survival: float
    """Fleeing and cheating death are surviving."""
    cheated_death: float
    kills: float
    killed_by: dict[str, int]
    wins: float | None = None
    """Where heroes are rivals, the share of games that it won."""


@frozen
class Spread:
    mean: float
    low: int
    """Eight games in ten lie from `low` to `high`."""
    median: int
    high: int
    counts: dict[int, int]


@frozen
class Example:
    kind: str
    seed: int
    outcome: Outcome
    turns: int
    lost: int
    gold: int


@frozen
class Difference:
    """A rival's success rate less that of the first contender, on the same seeds."""

    gain: float
    interval: tuple[float, float]
    better: int
    """The seeds on which it alone succeeded."""
    worse: int
    p_value: float
    real: bool
    seed: int | None
    """One on which only one of the two succeeded."""


@frozen
class Finding:
    label: str
    runs: int
    outcomes: dict[Outcome, int]
    interval: tuple[float, float]
    totals: dict[str, int]
    turns: Spread
    gold: Spread
    figures: tuple[Fortune, ...]
    killers: dict[str, int]
    examples: tuple[Example, ...]
    difference: Difference | None

    @property
    def rivals(self) -> bool:
        return self.figures[0].wins is not None

    @property
    def success_rate(self) -> float:
        return self.outcomes[Outcome.SUCCESS] / self.runs

    @property
    def deaths(self) -> float:
        return sum(self.killers.values()) / self.runs


@frozen
class Study:
    """A whole simulation: one finding, or several side by side."""

    title: str
    subtitle: str
    seed: int
    one_fight: bool
    asked_for: int
    findings: tuple[Finding, ...]
    replays: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Why a game is worth seeing, and the commands that show it."""
    within: float | None = None
    """The `margin` that was asked for, in points either way."""
    margin: float = 0

    @property
    def complete(self) -> bool:
        return self.margin <= self.within if self.within else self.runs == self.asked_for

    @property
    def runs(self) -> int:
        return self.findings[0].runs

    @property
    def noun(self) -> str:
        return "fight" if self.one_fight else "crawl"

    @property
    def size(self) -> str:
        """Such as "1,000 crawls"."""
        size = f"{self.runs:,} {self.noun}{'s' * (self.runs != 1)}"
        size += " each" * (len(self.findings) > 1)
        if self.within:
            return (
                f"{size}, {'' if self.complete else 'too few '}to be within {self.within:g}"
                + f" point{'s' * (self.within != 1)}"
            )
        return size + f" of the {self.asked_for:,} asked for" * (self.runs < self.asked_for)


def likely_range(finding: Finding) -> str:
    return " to ".join(percent(end, 1) for end in finding.interval)


def shares(counts: dict[str, int], most: int) -> str:
    """Such as "Skeleton 61%, a trap 20%"."""
    total = sum(counts.values())
    return ", ".join(f"{name} {percent(n / total)}" for name, n in list(counts.items())[:most])


def typical_game(study: Study, finding: Finding) -> str:
    turns, gold = finding.turns, finding.gold
    each = {field: f"{total / finding.runs:.1f}" for field, total in finding.totals.items()}
    text = (
        f"A typical {study.noun} takes {turns.median} turns (eight in ten take "
        f"{turns.low} to {turns.high})"
    )
    toll = f"{each['kills']} enemies fall and {finding.deaths:.1f} heroes die"
    if finding.rivals:
        toll = f"{each['kills']} monsters fall"
    if study.one_fight:
        return f"{text}. On average {toll}."
    return (
        f"{text} and brings home {gold.median:,} gold ({gold.low:,} to {gold.high:,}). On average "
        f"there are {each['chambers']} chambers and {each['fights']} fights; {toll}."
    )


def example_words(example: Example) -> str:
    """Such as "A triumph: 61 turns, nobody lost, 840 gold"."""
    facts = [f"{example.turns} turn{'s' * (example.turns != 1)}"]
    if example.kind.endswith("_race"):
        return f"A {spaced(example.kind)}: {facts[0]}"
    facts.append(f"{counted(example.lost, 'hero')} lost" if example.lost else "nobody lost")
    if example.outcome is not Outcome.SUCCESS:
        facts.insert(0, spaced(example.outcome))
    elif example.gold:
        facts.append(f"{example.gold:,} gold")
    return f"A {spaced(example.kind)}: {', '.join(facts)}"


def verdict(first: Finding, rival: Finding) -> str:
    """Whether the difference is real, in plain words."""
    difference = rival.difference
    assert difference
    this, that = f'"{rival.label}"', f'"{first.label}"'
    if not difference.better and not difference.worse:
        return f"No difference seen: {this} and {that} succeed on the very same seeds."
    side, sign = ("better", 100) if difference.gain >= 0 else ("worse", -100)
    low, high = sorted(sign * end for end in difference.interval)
    claim = (
        f"{this} did {side} than {that} by {sign * difference.gain:.1f} points "
        f"(95% interval {low:.1f} to {high:.1f}). "
        f"Luck alone gives such a gap {_how_often(difference.p_value)}"
    )
    if difference.real:
        return f"The difference is real: {claim}."
    if difference.p_value < SIGNIFICANT:
        claim += ", which is too often to trust among several comparisons"
    return f"Too close to call: {claim}. More runs may tell them apart."


def _how_often(chance: float) -> str:
    if chance < 0.001:
        return "less than once in 1,000 times"
    return f"about once in {round(1 / chance)} times" if chance <= 0.5 else "more often than not"


def outcome_words(study: Study, outcome: Outcome) -> str:
    return "Won" if study.one_fight and outcome is Outcome.SUCCESS else capital(spaced(outcome))


def outcomes_seen(study: Study) -> list[Outcome]:
    """A timeout is a fault, and is not mentioned unless there was one."""
    timed_out = any(finding.outcomes[Outcome.TIMEOUT] for finding in study.findings)
    return [outcome for outcome in Outcome if timed_out or outcome is not Outcome.TIMEOUT]


def side_by_side(study: Study) -> list[tuple[str, list[str]]]:
    """Rows of a table that has a column for each finding."""
    found = study.findings
    rows = [
        (outcome_words(study, outcome), [percent(f.outcomes[outcome] / f.runs, 1) for f in found])
        for outcome in outcomes_seen(study)
    ]
    rows[1:1] = [
        (f"  95% interval, {word}", [percent(f.interval[end], 1) for f in found])
        for end, word in enumerate(("from", "to"))
    ]
    rows.append(("Turns, median", [str(f.turns.median) for f in found]))
    if not study.one_fight:
        rows.append(("Gold, average", [f"{f.gold.mean:,.0f}" for f in found]))
    rows.append(("Deaths, average", [f"{f.deaths:.1f}" for f in found]))
    parties = [{figure.name: figure for figure in finding.figures} for finding in found]
    for name in dict.fromkeys(name for party in parties for name in party):
        fortunes = [party.get(name) for party in parties]
        if found[0].rivals:
            rows.append((f"{name} wins", [percent(f.wins or 0, 1) if f else "" for f in fortunes]))
            continue
        rows.append((f"{name} survives", [percent(f.survival, 1) if f else "" for f in fortunes]))
        if any(f and f.cheated_death for f in fortunes):
            cheats = [percent(f.cheated_death, 1) if f else "" for f in fortunes]
            rows.append(("  by cheating death", cheats))
    return rows
