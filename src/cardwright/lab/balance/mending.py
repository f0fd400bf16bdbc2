"""Looking for the smallest edit that takes a card's flag away."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from cardwright.bots.policy import Policy
from cardwright.lab.balance import bought, copies
from cardwright.lab.balance.ladders import Edit
from cardwright.lab.balance.routes import Route
from cardwright.lab.balance.study import STRONG, Edge, Flag, Study
from cardwright.lab.workers import Workers

_QUICK_MARGIN, _MARGIN = 0.55, 0.85
"""How far towards its limit an edge may lie, in a quick trial and in a full one, for an edit to count."""
_FULL_TRIALS, _AT_ONCE = 7, 2
_ADAPTING = 300


@dataclass(frozen=True)
class Trial:
    """An edit, and what was seen in the game that has it."""

    edit: Edit
    study: Study
    edge: Edge | None
    policy: Policy | None = None
    """Set if the bots learnt the edited game from nothing, just as a new run would."""
    copies: dict[str, Edge] = field(default_factory=dict)

    @property
    def in_line(self) -> bool:
        """The card has become one of those that every player is meant to need, and so is never flagged."""
        return self.edit.key in self.study.essentials

    @property
    def clears_flag(self) -> bool:
        return self.edge is not None and (self.in_line or not self.edge.flag)


@dataclass
class Mender:
    """Halves each ladder in quick trials, and then gives the smallest edits that passed a full one."""

    key: str
    edge: Edge
    policy: Policy
    """For a bought card, one that plays well without it."""
    expert: Policy
    """The one with which its edge was found."""
    par: float
    with_edit: Callable[[Edit], Study | None]
    """None for an edit that the game does not allow."""
    run: Workers
    tried: int = 0

    def mend(self, groups: Iterator[list[list[Edit]]], in_full: bool) -> list[Trial]:
        """The edits that were seen to work, the smallest first."""
        for ladders in groups:
            passed = self._halve(ladders)
            if in_full:
                passed = self._confirm([trial.edit for trial in passed], ladders)
            if worked := [trial for trial in passed if trial.clears_flag]:
                return sorted(worked, key=lambda trial: trial.edit.size)
        return []

    def _halve(self, ladders: Sequence[list[Edit]]) -> list[Trial]:
        best, left = dict[int, Trial](), dict(enumerate(ladders))
        quick = partial(
            _quick_trial, policy=self.policy, expert=self.expert, par=self.par, flag=self.edge.flag
        )
        # A card cannot be much worse than useless, so for a weak one the first rung is often enough.
        from_the_foot = self.edge.flag != STRONG
        while left := {number: ladder for number, ladder in left.items() if ladder}:
            middles = {n: 0 if from_the_foot else (len(ladder) - 1) // 2 for n, ladder in left.items()}
            from_the_foot = False
            trials = self._try(quick, [left[number][middle] for number, middle in middles.items()])
            self.tried += sum(map(bool, trials))
            for (number, middle), trial in zip(middles.items(), trials, strict=True):
                if trial and self._goes_far_enough(trial, _QUICK_MARGIN):
                    best[number], left[number] = trial, left[number][:middle]
                else:
                    left[number] = left[number][middle + 1 :] if trial else left[number][:middle]
            smallest = min((t.edit.size for t in best.values() if t.clears_flag), default=None)
            if smallest is not None:
                left = {n: [e for e in ladder if e.size < int(smallest) + 1] for n, ladder in left.items()}
        return list(best.values())

    def _confirm(self, edits: list[Edit], ladders: Sequence[list[Edit]]) -> list[Trial]:
        """An edit that falls short gives way to two further up; one that overshoots, to the one below."""
        done: list[Edit] = []
        while edits and len(done) < _FULL_TRIALS:
            # The smallest most often works, so it is first tried alone.
            edits.sort(key=lambda edit: edit.size)
            count = _AT_ONCE if done else 1
            now, edits = edits[:count], edits[count:]
            done += now
            trials = list(filter(None, self._try(_full_trial, now)))
            enough = [trial for trial in trials if self._goes_far_enough(trial, _MARGIN)]
            if worked := [trial for trial in enough if trial.clears_flag]:
                return worked
            for trial in trials:
                ladder = next(ladder for ladder in ladders if trial.edit in ladder)
                place = ladder.index(trial.edit)
                further = place + 1, (place + 1 + len(ladder)) // 2
                for rung in [place - 1] if trial in enough else further:
                    if 0 <= rung < len(ladder) and ladder[rung] not in done + edits:
                        edits.append(ladder[rung])
        return []

    def _goes_far_enough(self, trial: Trial, margin: float) -> bool:
        if (edge := trial.edge) is None:
            return False
        if trial.in_line:
            return True
        if self.edge.flag == STRONG:
            return edge.estimate.value < margin * edge.most
        return edge.estimate.value > margin * edge.least

    def _try(self, how: Callable[[Study, Edit], Trial], edits: Sequence[Edit]) -> list[Trial | None]:
        studies = [self.with_edit(edit) for edit in edits]
        pairs = [(edit, study) for edit, study in zip(edits, studies, strict=True) if study]
        trials = iter(self.run([partial(how, study, edit) for edit, study in pairs]))
        return [next(trials) if study else None for study in studies]


def _quick_trial(
    study: Study, edit: Edit, policy: Policy, expert: Policy, par: float, flag: Flag | None
) -> Trial:
    """The bots that know the game get used to the edit, and play a few games."""
    key = edit.key
    if study.routes.by_card.get(key, Route.BOUGHT) is Route.BOUGHT:
        if flag != STRONG:
            return Trial(edit, study, bought.weigh_by_trying(study, policy, par, key))
        # A card that needs skill shows its worth only to the expert, and any other may to the newcomer.
        edge = bought.glance(study, policy, par, key, expert)
        if edge.estimate.value < _QUICK_MARGIN * edge.most:
            edge = max(edge, bought.glance(study, policy, par, key), key=lambda each: each.estimate)
        return Trial(edit, study, edge)
    with study.opened() as opened:
        policy = opened.learn_again(policy, _ADAPTING)
    parts = [copies.gather(study, policy, part) for part in range(copies.PARTS // 4)]
    return Trial(edit, study, copies.edges_from(study, parts).get(key))


def _full_trial(study: Study, edit: Edit) -> Trial:
    """What `balance` would find for this card, if it were run with the edit."""
    key, study = edit.key, study.surveyed()
    with study.opened() as opened:
        policy = opened.learn_afresh()
    if study.routes.by_card.get(key, Route.BOUGHT) is Route.BOUGHT:
        return Trial(edit, study, bought.weigh(study, policy, bought.habits_of(study, policy), key), policy)
    edges = copies.edges_from(study, [copies.gather(study, policy, part) for part in range(copies.PARTS)])
    return Trial(edit, study, edges.get(key), policy, edges)
