"""Helpers for tests that judge logs."""

from functools import cache

from cardwright.core.problems import Place
from cardwright.referee.judge import judge_log
from cardwright.referee.lines import read_lines
from cardwright.referee.log_files import open_rules

GAMES = ("pig", "chickens-and-wolves", "chicken-fight", "crazy-eights")

rules_of = cache(open_rules)


def judge(game, *lines):
    """The verdict on these lines, for a shipped game's name or a folder."""
    read = read_lines("\n".join(lines), Place())
    return judge_log(read, rules_of(game), tell=True).verdict("log", Place(), {})


def faults(verdict):
    return [(fault.line, fault.code) for fault in verdict.faults]


def scores(verdict):
    """The scores of a log that must be legal."""
    assert not verdict.faults
    return tuple(verdict.standing.scores.values())


def refused(verdict, words):
    """Whether the log has one fault, whose message has these words."""
    assert len(verdict.faults) == 1, verdict.faults
    assert words in verdict.faults[0].message
    return True
