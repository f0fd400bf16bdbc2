"""What a header says of its column: evidence for each role, from its words and their parts."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache, lru_cache

from cardwright.core import limits
from cardwright.core.values import slug
from cardwright.importers import vocabulary

EXACT = 12.0
"""The header is the field's own name."""
USUAL = 10.0
"""It is one of the usual headers for the field."""
WHOLE = 8.0
"""All its words are words for the field."""
PART = 5.0
"""One of them is."""
WEAK = 3.0
"""It means the field if the values agree."""
FAINT = 1.0
"""It mostly means something else."""

# Of two words in one header the earlier here decides: "Image name" is no name, nor "Flavor text" the text.
_PRECEDENCE = ("back", "front", "icon", "art", "flavor", "cost", "type", "name", "text")
# Each header of the widest table is asked about several times.
_REMEMBERED = 2 * limits.COLUMNS
_PLURALS = "cards cartes cartas karten kaarten kart карт many"
_BREAKS = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=\d)(?=\D)|(?<=\D)(?=\d)")
_REMARKS = re.compile(
    r"(\w+-){0,2}(notes?|comments?|remarks?|todo|to-do|memo|notiz(en)?|kommentare?|commentaires?|notas?|"
    r"comentarios?|remarques?)(-.*)?"
)


@lru_cache(maxsize=_REMEMBERED)
def header_key(header: str) -> str:
    """A header without its letter case, accents, spaces and signs. `Card #` is not `Card`."""
    return slug(re.sub("#$", " number", header[:200])).replace("-", "") or header


@cache
def known(*lists: str) -> frozenset[str]:
    """The words in some lists of the vocabulary, spelt as `words_of` gives them."""
    return frozenset(slug(" ".join(lists)).split("-"))


_MEANINGS = {
    header_key(word): (name, rank)
    for name, words in vocabulary.USUAL.items()
    for rank, word in enumerate([name, *filter(None, words.split(", "))])
}


def meaning(header: str) -> str | None:
    """The standard field that a header usually stands for."""
    return _MEANINGS.get(header_key(header), (None,))[0]


def usual_evidence(header: str) -> dict[str, float]:
    """The only evidence that a strict reading takes."""
    field, rank = _MEANINGS.get(header_key(header), ("", 0))
    return {field: USUAL - rank / 50} if field else {}


@lru_cache(maxsize=_REMEMBERED)
def is_remark(header: str) -> bool:
    return bool(_REMARKS.fullmatch(slug(re.sub("(?<=[a-z])(?=[A-Z])", " ", header[:200]))))


@cache
def _all_words() -> frozenset[str]:
    lists = (words for name, words in vars(vocabulary).items() if name.isupper() and isinstance(words, str))
    return known(*lists, *vocabulary.ROLE_WORDS.values())


def _is_unspaced(letter: str) -> bool:
    return "\u1100" <= letter <= "\u11ff" or "\u3040" <= letter <= "\u9fff"


@cache
def _unspaced_words() -> re.Pattern[str]:
    words = sorted((word for word in _all_words() if _is_unspaced(word[:1])), key=len, reverse=True)
    return re.compile(f"({'|'.join(words)})")


@lru_cache(maxsize=_REMEMBERED)
def words_of(header: str) -> tuple[str, ...]:
    """The words in `LensName`, `card-count`, `Kartentext` or `カード名`."""
    spaced = re.sub(r"(?<!\w)[#№](?!\w)|(?<=\w)#|#(?=of\b)", " number ", re.sub("['’]", " ", header[:100]))
    whole = slug(spaced)
    if re.fullmatch(r"\w[.-]\w{2,3}", header) and header_key(header) in _all_words():
        # An abbreviation such as "Q.tà".
        whole = header_key(header)
    words: list[str] = []
    for word in [whole] if whole in _all_words() else slug(_BREAKS.sub(" ", spaced)).split("-"):
        words += _unspaced_words().split(word) if any(map(_is_unspaced, word)) else _compound(word)
    return tuple(filter(None, words))


def _compound(word: str) -> tuple[str, ...]:
    if word not in (words := _all_words()):
        for cut in range(3, len(word) - 2):
            if word[cut:] in words and word[:cut] in words:
                return word[:cut], word[cut:]
    return (word,)


def telling_words(header: str) -> list[str]:
    """A header's words without those, such as "card" and "of", that any column might have."""
    idle = known(vocabulary.CARDS, vocabulary.DECK, vocabulary.FILLERS, vocabulary.LANGUAGES)
    return [word for word in words_of(header) if word not in idle]


def has_word(header: str, *lists: str) -> bool:
    return not known(*lists).isdisjoint(words_of(header))


def is_only(header: str, *lists: str) -> bool:
    """Whether the header has words from these lists, and no others that tell anything."""
    return has_word(header, *lists) and known(*lists).issuperset(telling_words(header))


@lru_cache(maxsize=_REMEMBERED)
def header_evidence(header: str) -> Mapping[str, float]:
    """How strongly a header speaks for each role that it speaks for at all."""
    return {**_word_evidence(header), **_count_evidence(header), **usual_evidence(header)}


def _word_evidence(header: str) -> dict[str, float]:
    if _all_words().isdisjoint(words_of(header)):
        return {}
    role_words = vocabulary.ROLE_WORDS
    roles = [role for role in _PRECEDENCE if has_word(header, role_words[role])]
    if is_remark(header) or has_word(header, vocabulary.CREDITS):
        return {}
    if not roles:
        is_thing = is_only(header, vocabulary.THINGS) or is_only(header, vocabulary.CARDS)
        return {"name": WEAK} if is_thing else {}
    role = roles[0]
    if role == "front" and roles[-1] in ("name", "text"):
        return {roles[-1]: WHOLE}
    if role not in ("art", "icon", "front", "back") and has_word(header, vocabulary.STYLING):
        return {}
    with_it = ("text", "art") if role in ("back", "front") else ("text",)
    if not is_only(header, role_words[role], *(role_words[other] for other in with_it)):
        return {role: PART}
    # Of `name_fr` and `name_en`, the first column wins. A plain `name` beats both.
    return {role: WHOLE - 0.5 * has_word(header, vocabulary.LANGUAGES)}


def _says_how_many(header: str) -> bool:
    """Whether a header is one such as "Total cards", "Cards in set" or "Times in deck"."""
    is_of_deck = has_word(header, _PLURALS, vocabulary.DECK)
    return is_of_deck and is_only(header, vocabulary.BOX, "total times set pack")


def _count_evidence(header: str) -> dict[str, float]:
    # A header may carry its column's total, as in "Qty (54)".
    header = re.sub(r"(?<=\w)\s*(?:[(\[]\d+[)\]]|[:=]\s*\d+)$", "", header[:100])
    copies, quantity, words = vocabulary.COPIES, vocabulary.QUANTITY, words_of(header)
    counting = (copies, quantity, vocabulary.NUMBER, "no")
    if header.startswith("+"):
        return {}
    if has_word(header, *counting) and is_only(header, *counting, vocabulary.BOX, "total"):
        is_plain = has_word(header, copies, quantity, _PLURALS, vocabulary.DECK, vocabulary.BOX)
        return {"count": WHOLE if is_plain else WEAK}
    if re.fullmatch(r"\d\+? ?(p|players?|joueurs|spieler|jugadores)", header, re.IGNORECASE):
        return {"count": FAINT}
    if has_word(header, vocabulary.STATS) and not has_word(header, copies):
        return {}
    if has_word(header, copies, quantity):
        return {"count": PART}
    if not telling_words(header) and has_word(header, vocabulary.DECK) and has_word(header, "in per im w"):
        return {"count": WHOLE}
    if _says_how_many(header):
        return {"count": WEAK}
    is_bare = not telling_words(header) and has_word(header, _PLURALS, vocabulary.DECK)
    return {"count": FAINT} if is_bare or (len(words) == 1 and has_word(header, vocabulary.MULTIPLES)) else {}


@lru_cache(maxsize=_REMEMBERED)
def familiarity(text: str) -> float:
    """How much a cell reads like a header: 1 if all its words are headers' words, 0.5 if some are."""
    if len(text) > 40:
        return 0
    if meaning(text) or is_remark(text):
        return 1
    words = [word for word in telling_words(text) or words_of(text) if not word.isdecimal()]
    found = sum(word in _all_words() for word in words if len(word) > 1 or not word.isascii())
    return 0 if not found else 1 if found == len(words) else 0.5


def says(key: str, *roles: str) -> bool:
    """Whether a key plainly stands for one of these roles."""
    return any(header_evidence(key).get(role, 0) >= PART for role in roles)


def says_cards(key: str) -> bool:
    """Whether a key is `cards`, or ends like `blackCards`."""
    words = words_of(key)
    return bool(words) and (has_word(words[-1], vocabulary.CARDS) or is_only(key, vocabulary.CARDS, "list"))
