"""Judge games that OpenSpiel played: all must be legal with its scores, and each planted revoke found.

Usage: python bench/openspiel_check.py [GAMES]
"""

import sys
from pathlib import Path
from random import Random

from cardwright import api

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
import openspiel_logs


def disagreements(games: int) -> tuple[int, int, int]:
    logs, wanted, revokes = [], [], []
    for seed in range(games):
        random = Random(seed)
        header, passes, plays, scores = openspiel_logs.hearts(random)
        log, points = openspiel_logs.goofspiel(random)
        logs += [log, *(openspiel_logs.hearts_log(header, written, plays) for written in (passes, []))]
        wanted += [points, scores, scores]
        if planted := openspiel_logs.revoked(plays, random):
            revokes.append(openspiel_logs.hearts_log(header, passes if seed % 2 else [], planted[0]))
    verdicts = api.referee(map(api.Log, [*logs, *revokes]), tell=False)
    wrong = sum(
        bool(verdict.faults or verdict.problems) or verdict.standing.scores != scores
        for scores, verdict in zip(wanted, verdicts, strict=False)
    )
    return wrong, len(revokes), sum(verdict.verdict != "illegal" for verdict in verdicts)


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    refused, planted, missed = disagreements(count)
    print(
        f"{3 * count} legal logs: {refused} refused or scored otherwise. {planted} revokes: {missed} missed."
    )
    sys.exit(bool(refused or missed))
