"""A whole simulation, and what it found in plain words."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from cardwright.core.messages import plural
from cardwright.core.problems import Problem
from cardwright.core.words import either
from cardwright.lab.effects import CardResult
from cardwright.lab.results import Result

_NAMED = 3


@dataclass(frozen=True)
class Simulation:
    result: Result
    """The game as it was given."""
    seed: int
    unit: str
    """`turn` or `round`."""
    against: Result | None = None
    """The old edition. Its changes are from it to the game as given."""
    sweep: tuple[Result, ...] = ()
    """Their changes are from the game as given."""
    warnings: tuple[Problem, ...] = ()

    @property
    def heading(self) -> str:
        result = self.result
        bots = (" against " if len(result.bots) == 2 else ", ").join(result.bots)
        return f"{plural(result.games, 'game')}, {bots}, seed {self.seed}" + f"; {result.label}" * (
            result.label != AS_GIVEN
        )

    @property
    def findings(self) -> list[str]:
        result = self.result
        how, rate = next(iter(result.ending_rates.items()))
        lasts = f"A game lasts {result.length.value:.1f} {self.unit}s on average"
        found = [
            _fairness(result),
            *(_edit(result, self.against, self.unit) if self.against else ()),
            *(_sweep(result, self.sweep) if self.sweep else ()),
            f"{lasts}, and {rate.value:.0%} end in {how}." if len(result.endings) > 1 else f"{lasts}.",
            *_cards(result),
        ]
        if set(result.bots) == {"random"}:
            found.append(
                "These bots choose at random. Check what matters with --bots search or --bots learn."
            )
        return found

    def to_json(self) -> dict[str, object]:
        return {
            **self.result.to_json(),
            "game": self.result.game.name,
            "seed": self.seed,
            "unit": self.unit,
            "findings": self.findings,
            **({"against": self.against.to_json()} if self.against else {}),
            **({"sweep": [result.to_json() for result in self.sweep]} if self.sweep else {}),
        }


AS_GIVEN = "as it is"


def _rates(result: Result) -> str:
    if result.cooperative:
        return f"The players win {1 - result.draw_rate.value:.1%} and lose {result.draw_rate.value:.1%}"
    rates = [f"{name} {rate.value:.1%}" for name, rate in result.win_rates.items()]
    rates[0] = " wins ".join(rates[0].rsplit(" ", 1))
    unwon = "have no winner" if result.losses else "are drawn"
    return ", ".join(rates) + f", and {result.draw_rate.value:.1%} {unwon}" * bool(result.draws)


def _fairness(result: Result) -> str:
    best = result.wins.index(max(result.wins))
    name = result.terms.players[best]
    if len(result.wins) == 1 or result.cooperative:
        return f"{_rates(result)}."
    if len(set(result.bots)) > 1:
        verdict = f"{name} ({result.bots[best]}) is ahead" if result.uneven else "No bot is clearly ahead"
        return f"{verdict}: {_rates(result)}. The bots differ, so this does not say if the seats are fair."
    gap = result.gap
    if result.uneven:
        size = f"{100 * gap.value:.1f} points ({100 * gap.low:.1f} to {100 * gap.high:.1f})"
        if len(result.wins) > 2:
            last = result.terms.players[result.wins.index(min(result.wins))]
            return f"The seats are uneven, with {last} {size} behind the best: {_rates(result)}."
        return f"The game favours {name} by {size}: {_rates(result)}."
    return f"No seat is clearly favoured: {_rates(result)}. The gap may be up to {100 * gap.high:.1f} points."


def _edit(new: Result, old: Result, unit: str) -> Iterator[str]:
    seat = max(range(len(new.wins)), key=lambda seat: abs(old.win_changes[seat].value))
    change, longer, name = old.win_changes[seat], old.length_change, new.terms.players[seat]
    rates = f"from {old.wins[seat] / old.games:.1%} to {new.wins[seat] / new.games:.1%}"
    if change.excludes(0):
        yield f"Since {old.label}, the wins of {name} went {rates}: {change.points} points."
    else:
        yield f"Since {old.label}, no seat's wins have clearly changed; {name}: {change.points} points."
    if longer and longer.excludes(0):
        yield f"Games are {abs(longer.value):.2f} {unit}s {'longer' if longer.value > 0 else 'shorter'}."


def _sweep(given: Result, results: tuple[Result, ...]) -> Iterator[str]:
    best = min(results, key=lambda result: result.gap.value)
    if not any(change.excludes(0) for result in results for change in result.win_changes):
        yield "None of the values tried clearly changes who wins."
    elif len(set(given.bots)) > 1 or given.cooperative:
        return  # Unlike bots say nothing of fairness, nor do players who win together.
    elif best.gap.value >= given.gap.value > 0:
        yield "None of the values tried gives more even wins than the game as it is."
    elif len(best.wins) > 1:
        still = "It is still uneven" if best.uneven else "Confirm it with another --seed"
        yield f"Of the values tried, {best.label} is the most even: {_rates(best)}. {still}."


def _cards(result: Result) -> Iterator[str]:
    flagged = [card for card in result.cards if card.flag]
    for card in flagged[:_NAMED]:
        yield _card(card)
    if rest := [card.card.name for card in flagged[_NAMED:]]:
        yield f"Also flagged: {either(rest, 'and', 8)}."
    if not any(card.appears.value for card in result.cards):
        yield "No card was drawn or chosen, so none can be measured."
    elif not any(card.main for card in result.cards):
        yield "No card was picked by luck often enough to measure it. Play more games."
    elif not flagged and not any(card.chosen for card in result.cards):
        yield "No card that was measured clearly stands out from the others."
    doubtful = [card for card in result.cards if not card.could_tell]
    if any(card.chosen for card in doubtful):
        names = either(dict.fromkeys(card.card.name for card in doubtful), "and", 5)
        yield (
            f"These games could not tell the worth of {names}: that depends on how well a card is used, so "
            "one with no flag may still be broken. Run `cardwright balance` to find out."
        )
    elif doubtful and not any(card.appears.value for card in result.cards):
        yield "Cards that are dealt face down are not seen here. `cardwright balance` weighs those too."


def _card(card: CardResult) -> str:
    assert card.main
    effect, who = card.main.effect, card.main.player or "its taker"
    does, way = ("helps", "more") if effect.value > 0 else ("hurts", "fewer")
    return (
        f"{card.card.name} {does} {who}, who wins {abs(100 * effect.value):.0f} {way} games in 100 "
        f"than with the middling {card.main.ordinary.name}. "
        f"It appears in {card.appears.value:.0%} of games."
    )
