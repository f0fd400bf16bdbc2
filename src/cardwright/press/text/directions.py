"""Which way each letter runs, by the Unicode Bidirectional Algorithm (UAX #9), whose rules the comments name.

The controls for explicit embeddings and isolates are ignored. The marks U+200E and U+200F work.
"""

from __future__ import annotations

import unicodedata
from itertools import groupby

_IGNORED = frozenset({"BN", "LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"})
_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_DEEPEST_BRACKETS = 63
_SIDE = {"L": "L", "R": "R", "EN": "R", "AN": "R"}
"""How each kind of letter pulls the neutral letters beside it."""


def levels(text: str) -> tuple[list[int], bool]:
    """Each letter's level, odd for right to left, and whether the paragraph runs right to left."""
    kinds = [unicodedata.bidirectional(letter) or "L" for letter in text]
    right_to_left = next((kind != "L" for kind in kinds if kind in ("L", "R", "AL")), False)
    base = "R" if right_to_left else "L"
    counted = [index for index, kind in enumerate(kinds) if kind not in _IGNORED]
    resolved = _weak([kinds[index] for index in counted], base)
    _brackets([text[index] for index in counted], resolved, base)
    _neutrals(resolved, base)
    # I1 and I2.
    level_of = {"L": 2, "R": 1, "EN": 2, "AN": 2} if right_to_left else {"L": 0, "R": 1, "EN": 2, "AN": 2}
    known = {index: level_of[kind] for index, kind in zip(counted, resolved, strict=True)}
    found: list[int] = []
    for index in range(len(text)):
        # A joiner belongs with the letter before it.
        found.append(known.get(index, found[-1] if found else int(right_to_left)))
    return found, right_to_left


def _weak(kinds: list[str], base: str) -> list[str]:
    """Accents, numbers and the signs in numbers take a side."""
    strong = base
    for index, kind in enumerate(kinds):
        if kind == "NSM":  # W1
            kinds[index] = kinds[index - 1] if index else base
        elif kind == "EN" and strong == "AL":  # W2
            kinds[index] = "AN"
        elif kind in ("L", "R", "AL"):  # W3
            strong, kinds[index] = kind, kind[0].replace("A", "R")
    for index in range(1, len(kinds) - 1):  # W4
        before, kind, after = kinds[index - 1 : index + 2]
        if before == after and (kind, before) in (("ES", "EN"), ("CS", "EN"), ("CS", "AN")):
            kinds[index] = before
    for start, end in _stretches([kind == "ET" for kind in kinds]):  # W5
        if "EN" in kinds[max(start - 1, 0) : end + 1]:
            kinds[start:end] = ["EN"] * (end - start)
    strong = base
    for index, kind in enumerate(kinds):  # W7
        strong = kind if kind in ("L", "R") else strong
        kinds[index] = "L" if kind == "EN" and strong == "L" else kind
    return kinds


def _brackets(letters: list[str], kinds: list[str], base: str) -> None:
    """N0: both brackets of a pair take one side."""
    pairs, opened = [], list[tuple[str, int]]()
    for index, letter in enumerate(letters):
        if letter in _BRACKETS:
            if len(opened) == _DEEPEST_BRACKETS:
                break
            opened.append((_BRACKETS[letter], index))
        elif depths := [depth for depth, (closer, _) in enumerate(opened) if closer == letter]:
            pairs.append((opened[depths[-1]][1], index))
            del opened[depths[-1] :]
    for start, end in sorted(pairs):
        if inside := {_SIDE[kind] for kind in kinds[start:end] if kind in _SIDE}:
            earlier = (kinds[index] for index in range(start - 1, -1, -1))
            before = next((_SIDE[kind] for kind in earlier if kind in _SIDE), base)
            kinds[start] = kinds[end] = base if base in inside else before


def _neutrals(kinds: list[str], base: str) -> None:
    """N1 and N2: spaces and punctuation side with neighbours that agree, or else with the paragraph."""
    for start, end in _stretches([kind not in _SIDE for kind in kinds]):
        before = _SIDE[kinds[start - 1]] if start else base
        after = _SIDE[kinds[end]] if end < len(kinds) else base
        kinds[start:end] = [before if before == after else base] * (end - start)


def _stretches(chosen: list[bool]) -> list[tuple[int, int]]:
    """The start and end of each stretch that is chosen."""
    stretches, start = [], 0
    for is_chosen, group in groupby(chosen):
        end = start + len(list(group))
        stretches += [(start, end)] if is_chosen else []
        start = end
    return stretches
