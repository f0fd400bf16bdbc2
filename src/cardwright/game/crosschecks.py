"""What can be checked only when every deck has its cards."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from cardwright.core.messages import quote, suggest
from cardwright.core.problems import Place, Problems, refusal
from cardwright.core.values import caseless
from cardwright.game.cards import CardList
from cardwright.game.model import Card, Game
from cardwright.importers.columns import Reading, find_header

# What a log may leave out of a name.
_OPTIONAL = re.compile(r"^(?:the|an?)[ -](?=\w)|[ '!_,]|(?<=\S)-")


def check_decks(game: Game, given: Reading, origins: Mapping[str, CardList], problems: Problems) -> None:
    """`origins` are the decks' lists, and `given` is how the call said to read them."""
    _check_hidden(game, given, origins, problems)
    _check_picks(game, origins, problems)
    _check_identities(game, origins, problems)
    if game.rules:
        _check_spellings(game, problems)


def _check_hidden(game: Game, given: Reading, origins: Mapping[str, CardList], problems: Problems) -> None:
    def missing(written: str, lists: Iterable[CardList]) -> str | None:
        known: dict[str, Place] = {}
        for table in (listed.table for listed in lists):
            if written in table.headers or find_header(written, table.header_places):
                return None
            known |= table.header_places
        return f"there is no column {quote(written)} to hide. {suggest(written, known)}"

    for written in given.hide:
        if message := missing(written, origins.values()):
            raise refusal(Place(game.source), "option", message)
    for deck in game.decks.values():
        for written in deck.spec.get("hide", ()):
            if written not in deck.columns and (message := missing(written, [origins[deck.name]])):
                problems.warn(deck.spec.place("hide"), "unknown-field", message)


def _check_picks(game: Game, origins: Mapping[str, CardList], problems: Problems) -> None:
    """Where conditions share out a list, each card should land in one deck."""
    picks: dict[Place, list[str]] = {}
    for card in game.cards:
        picks.setdefault(card.at, []).append(card.deck)
    for listed in (origin for name, origin in origins.items() if "where" in game.decks[name].spec):
        for card in listed.cards:
            decks = list(dict.fromkeys(picks.get(card.at, [])))
            if card.count and not decks and card.at not in listed.faulty:
                message = (
                    f"{card.name} is in no deck, so it is left out. Check it against each deck's `where`."
                )
                problems.warn(card.at, "no-deck", message)
            elif len(decks) > 1:
                message = f"{card.name} is in the decks {' and '.join(decks)}. Check each deck's `where`."
                problems.warn(card.at, "two-decks", message)


def _check_identities(game: Game, origins: Mapping[str, CardList], problems: Problems) -> None:
    report = problems.error if game.rules else problems.warn
    for deck in game.decks.values():
        first: dict[str, Card] = {}
        for card in deck.cards:
            if card.nameless and (card.at in origins[deck.name].faulty or "id" not in card.fields):
                continue
            if (other := first.setdefault(card.id, card)) is not card:
                word = "id" if "id" in card.fields else "name"
                where = f"on line {other.at.line}" if other.at.file == card.at.file else f"in {other.at.path}"
                message = (
                    f"the {word} {quote(card.id)} is repeated: the card {where} has it too. "
                    "Give each its own id, or make them one card with a count."
                )
                report(card.at, "duplicate", message)


def _check_spellings(game: Game, problems: Problems) -> None:
    """A log may call a card by its name, an alias or its id, and the first of those that fits wins."""
    cards = [card for card in game.cards if "name" in card.fields]
    spellings = [(card, "name", "name", card.name) for card in cards]
    spellings += [(card, "aliases", "alias", alias) for card in cards for alias in card.aliases]
    spellings += [(card, "id", "id", card.id) for card in cards]
    first: dict[str, tuple[Card, str]] = {}
    told = set[tuple[Card, Card]]()
    for card, field, word, text in spellings:
        other, its = first.setdefault(_OPTIONAL.sub("", caseless(text)), (card, word))
        # One row in two decks, and one id twice in a deck, have their own messages.
        if (
            other.at != card.at
            and (other.deck, other.id) != (card.deck, card.id)
            and (card, other) not in told
        ):
            told.add((card, other))
            message = (
                f"the {word} {quote(text)} of {card.name} is also the {its} of {other.name} "
                f"({other.at}), so a log could mean either card. Change one of the two."
            )
            problems.warn(card.place(field), "ambiguous", message)
