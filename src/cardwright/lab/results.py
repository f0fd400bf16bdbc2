"""What a simulation found."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from cardwright.engine.rules import Terms
from cardwright.game.model import Game
from cardwright.lab.batches import Arm, Tally
from cardwright.lab.effects import CardResult, card_results
from cardwright.lab.intervals import Estimate, Sums, share


@dataclass(frozen=True)
class Result:
    """The games of one version."""

    label: str
    terms: Terms
    bots: tuple[str, ...]
    games: int
    wins: tuple[int, ...]
    """For each seat. A shared win counts for each who shares it."""
    draws: int
    """The games that nobody won, those in `losses` too."""
    lengths: Mapping[int, int]
    """How many games took each number of turns or rounds."""
    endings: Mapping[str, int]
    """How many games ended in each way, the commonest first."""
    cards: tuple[CardResult, ...]
    win_changes: tuple[Estimate, ...] = ()
    """For each seat, what the edit or the swept value does to its win rate, seed by seed."""
    length_change: Estimate | None = None
    losses: int = 0
    """The games that all the players lost."""
    cooperative: bool = False
    """The players won or lost every game together."""

    @property
    def game(self) -> Game:
        return self.terms.game

    @property
    def win_rates(self) -> dict[str, Estimate]:
        return {
            name: share(wins, self.games) for name, wins in zip(self.terms.players, self.wins, strict=True)
        }

    @property
    def draw_rate(self) -> Estimate:
        return share(self.draws, self.games)

    @property
    def outcomes(self) -> dict[str, Estimate]:
        """The share of the games that went each way, by its label."""
        if self.cooperative:
            return {"The players win": share(self.wins[0], self.games), "The players lose": self.draw_rate}
        found = {f"{name} wins": rate for name, rate in self.win_rates.items()}
        found["Draws"] = share(self.draws - self.losses, self.games)
        return found | ({"All lose": share(self.losses, self.games)} if self.losses else {})

    @property
    def ending_rates(self) -> dict[str, Estimate]:
        return {how: share(games, self.games) for how, games in self.endings.items()}

    @property
    def length(self) -> Estimate:
        sums = Sums()
        for length, games in self.lengths.items():
            sums.add(length, games)
        return sums.mean(self.games)

    @property
    def gap(self) -> Estimate:
        """The best seat's win rate less the worst's."""
        best, worst = max(self.wins), min(self.wins)
        return Sums(best - worst, best + worst).mean(self.games).within(-1, 1)

    @property
    def uneven(self) -> bool:
        """Whether luck alone would seldom leave the seats so far apart."""
        seats = len(self.wins)
        shares = (share(wins, sum(self.wins), seats if seats > 2 else 1) for wins in self.wins)
        return any(part.excludes(1 / seats) for part in shares)

    def to_json(self) -> dict[str, object]:
        changes = self.length_change and {
            "win_rates": [change.to_json() for change in self.win_changes],
            "length": self.length_change.to_json(),
        }
        return {
            "games": self.games,
            "wins": list(self.wins),
            "draws": self.draws,
            "losses": self.losses,
            "label": self.label,
            "edition": self.game.edition,
            "players": list(self.terms.players),
            "bots": list(self.bots),
            "settings": dict(self.terms.settings),
            "variants": sorted(self.terms.variants),
            "win_rates": [rate.to_json() for rate in self.win_rates.values()],
            "draw_rate": self.draw_rate.to_json(),
            "gap": self.gap.to_json(),
            "uneven": self.uneven,
            "length": self.length.to_json(),
            "lengths": {str(length): games for length, games in self.lengths.items()},
            "endings": [
                {"how": how, "games": self.endings[how], **rate.to_json()}
                for how, rate in self.ending_rates.items()
            ],
            "cards": [card.to_json() for card in self.cards],
            **({"change": changes} if changes else {}),
        }


def result_of(arm: Arm, tally: Tally, direction: int = 0) -> Result:
    """`direction` is 1 to give the change from the first arm to this one, and -1 the other way round."""
    games, seats = tally.lengths.total(), range(len(arm.bots))
    endings: Counter[str] = Counter()
    for ending, count in tally.endings.items():
        kind = "a win" if ending.winners else "a loss" if ending.lost else "a draw"
        endings[f"{kind} by {ending.how}" if ending.how else kind] += count
    changes = [*(tally.changes[seat].mean(games) for seat in seats), tally.longer.mean(games)]
    changes = [-change if direction < 0 else change for change in changes]
    cards = arm.terms.game.cards
    chosen = {card for place, card in enumerate(cards) if place in tally.choices}
    measured = card_results(tally.evidence, cards, tally.shown, games, arm.terms.players)
    return Result(
        label=arm.label,
        terms=arm.terms,
        bots=arm.bots,
        games=games,
        wins=tuple(sum(n for ending, n in tally.endings.items() if seat in ending.winners) for seat in seats),
        draws=sum(count for ending, count in tally.endings.items() if not ending.winners),
        lengths=dict(sorted(tally.lengths.items())),
        endings=dict(endings.most_common()),
        cards=tuple(replace(result, chosen=result.card in chosen) for result in measured),
        win_changes=tuple(changes[:-1]) if direction else (),
        length_change=changes[-1] if direction else None,
        losses=sum(count for ending, count in tally.endings.items() if ending.lost),
        cooperative=all(ending.lost or len(ending.winners) == len(seats) for ending in tally.endings)
        and any(ending.lost for ending in tally.endings),
    )
