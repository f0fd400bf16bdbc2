"""What a results sheet's header says: which fact the column holds, and about whom."""

from __future__ import annotations

import re
from typing import NamedTuple

from cardwright.core.values import slug

# Each fact's headers, the surest first. Case, accents and the spaces between words do not matter.
_HEADERS = {
    "id": "game id, match id, play id, game, match, playtest, test, play, session, session id, id, table, "
    "partie, spiel, partida, partita, oyun, игра, pod, night",
    "title": "title, game title, board game, game played",
    "date": "date, day, when, played on, timestamp, datum, fecha, date played, game date",
    "edition": "edition, version, ver, revision, rev, build, ruleset, rules version, game version, "
    "rule set, prototype, prototype version, iteration, patch, rules, draft, variant",
    "player": "player, name, who, playtester, tester, person, participant, username, user, pilot, p, "
    "spieler, joueur, jugador, giocatore, jogador, speler, gracz, oyuncu, игрок, "
    "nom, nombre, nome, player id",
    "players": "players, names, who played, playtesters, testers, participants, people, joueurs, jugadores",
    "count": "player count, count, players count, table size",
    "score": "total score, final score, total points, final points, total vp, final vp, score total, total, "
    "score, victory points, vp, vps, points, pts, final, end score, scores, final scores, punkte, puntos, "
    "punti, pontos, punten, punkty, puan, очки, final hp, hp, hp left, life, life left, health, "
    "penalty points, penalty, penalties, strokes",
    "winner": "winner, winners, won, win, who won, won by, victor, result, outcome, w l, win loss, w l d, "
    "victory, winning player, gewinner, sieger, gagnant, vainqueur, ganador, vincitore, vencedor, winnaar, "
    "kazanan, победитель, ergebnis, resultado, tiebreak, tiebreaker, tiebreak winner, draw result",
    "loser": "loser, losers, verlierer, perdant, perdedor",
    "place": "place, placing, placement, finish, finishing position, final position, final rank, standing, "
    "rank, ranking, finishing order, finish order, standings, platz",
    "seat": "seat, turn order, play order, player order, seat order, start position, starting position, "
    "turn position, seat position, start order, order, seating, position",
    "first": "first player, starting player, start player, went first, who went first, goes first, starter, "
    "started, start, who started, first, on the play, play draw, first turn, first move, "
    "startspieler",
    "role": "role, faction, deck, character, hero, class, corporation, commander, civilization, civ, "
    "leader, wonder, race, house, army, clan, nation, spirit, archetype, side, team, fraktion, rolle, "
    "colour, color",
    "turns": "turns, rounds, turn count, round count, total turns, total rounds, length turns, "
    "length rounds, game length turns, game length rounds, last turn, final turn, end turn, final round, "
    "turns taken, generations, runden",
    "round": "round, hand, turn",
    "minutes": "minutes, mins, min, duration, duration min, duration mins, duration minutes, time min, "
    "time mins, time minutes, length min, length mins, length minutes, game length min, game length minutes, "
    "play time, play time min, play time minutes, game time, game length, length, dauer, duree, time",
    "margin": "margin, winning margin, win margin, victory margin, difference, score difference, "
    "point difference, diff, spread, gap",
    "other": "notes, note, comments, comment, feedback, fun, rating, average, avg, mean, sum, location, "
    "venue, year, month, week, seed, target, difficulty, level, index, row, hours, enjoyment, elo, "
    "high score, cards, left, bonus, balance, complexity",
}
FACTS = {
    header.replace(" ", ""): (fact, rank)
    for fact, headers in _HEADERS.items()
    for rank, header in enumerate(headers.split(", "))
}
PERSONAL = ("player", "score", "role", "winner", "place", "seat")
"""The facts that each player may have a column for."""
LOW_SCORES = ("penalty", "penalties", "strokes")

_FILLERS = frozenset(
    {"of", "the", "in", "is", "did", "s", "no", "nr", "num", "number", "n", "used", "played"}
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_SLOTS = {
    **{str(n): str(n) for n in range(1, 21)},
    **{letter: str(n) for n, letter in enumerate("abcdef", 1)},
    **{word: str(n) for n, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)},
    **{word: str(n) for n, word in enumerate(_ORDINALS, 1)},
    **{"home": "1", "away": "2"},
    **dict.fromkeys(("winner", "winning", "winners"), "winner"),
    **dict.fromkeys(("loser", "losing", "losers"), "loser"),
    **dict.fromkeys(("opponent", "opp", "opponents", "vs", "against", "enemy", "their"), "opponent"),
    **dict.fromkeys(("my", "your", "own"), ""),
}


class Column(NamedTuple):
    header: str
    fact: str
    """Empty if the header is not known. It may then be a player's name."""
    whose: str = ""
    """A seat's number, `winner`, `loser`, `opponent` or a name; empty if it is the row's own."""
    rank: int = 0
    """Of two columns for one fact, the one with the lower rank is read."""


def words_of(header: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d])(?=\d)|['’]s\b", " ", header[:200])
    spaced = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|(?<=\d)(?=[^\W\d])", " ", spaced)
    return slug(spaced.replace("#", " no ")).split("-")


def column_for(header: str) -> Column:
    typed = words_of(header)
    words = [word for word in typed if word not in _FILLERS]
    if typed in (["n"], ["s"]):
        return Column(header, "")  # North and South.
    if not any(words):
        return Column(header, "id" if {"no", "nr", "num", "number"} & {*typed} else "other", rank=99)
    if words in (["players"], ["player", "count"]) and words != typed and "the" not in typed:
        return Column(header, "count")
    if words == ["player"] and words != typed:
        return Column(header, "seat", rank=99)
    if known := _fact(typed) or _fact(words):
        return Column(header, known[0], rank=known[1])
    return _of_a_slot(header, words) or _of_a_name(header, words) or _by_a_part(header, words)


def _fact(words: list[str]) -> tuple[str, int] | None:
    """`player name` is as `player`, and `player score` as `score`."""
    shorter = [word for word in words if word != "name"]
    rest = shorter[1:] if shorter[:1] in (["player"], ["p"]) else shorter
    return FACTS.get("".join(words)) or FACTS.get("".join(shorter)) or FACTS.get("".join(rest))


def _of_a_slot(header: str, words: list[str]) -> Column | None:
    """`P1`, `Score 2`, `Player B deck`, `Winning score`, `2nd place` and `Game 3`."""
    for index, word in enumerate(words):
        rest = words[:index] + words[index + 1 :]
        known = _fact(rest) if rest else ("player", 0) if _SLOTS.get(word) == "opponent" else None
        if known and word.isdecimal() and known[0] == "id":
            return Column(header, "one game", word)
        if word not in _SLOTS:
            continue
        if not rest and (word in _ORDINALS or (word.isdecimal() and not header.strip().isdecimal())):
            return Column(header, "finisher", _SLOTS[word])
        if known and known[0] == "place" and index == 0 and word not in "abcdef":
            return Column(header, "finisher", _SLOTS[word])
        if known and known[0] in PERSONAL:
            return Column(header, "player" if rest == ["seat"] else known[0], _SLOTS[word], known[1])
    return None


def _of_a_name(header: str, words: list[str]) -> Column | None:
    """`Ann's score` and `Score: Ann`. Whether Ann is a player, and not `Bonus`, only the sheet can tell."""
    for size in () if {"from", "for", "per"} & {*words} else (2, 1):
        for part, rest in ((words[-size:], words[:-size]), (words[:size], words[size:])):
            known = FACTS.get("".join(part))
            if (
                0 < len(rest) < 3
                and known
                and (known[0] in PERSONAL[1:] or part == ["player"])
                and not FACTS.get("".join(rest))
            ):
                kept = [word for word in re.findall(r"[^\W_]+", header) if slug(word) in rest]
                name = " ".join(kept) if len(kept) == len(rest) else " ".join(rest).title()
                return Column(header, known[0], name, known[1])
    return None


def _by_a_part(header: str, words: list[str]) -> Column:
    """`Turns (about)` is as `Turns`, and `Setup minutes` is no player's name."""
    if (before := header.partition("(")[0].strip()) not in ("", header.strip()):
        return column_for(before)._replace(header=header)
    is_figure = any(FACTS.get(word, ("player",))[0] not in PERSONAL for word in words if len(word) > 3)
    is_figure |= len(words) > 2 and any(word in FACTS for word in words)
    return Column(header, "other" if is_figure else "")
