"""What an expression can see of a game and of a card, and the words made from a card's effects."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, KeysView, Mapping
from functools import cached_property, partial
from typing import Any

from cardwright.core.messages import quote, suggest
from cardwright.core.units import MM
from cardwright.core.values import identifier, show
from cardwright.expressions import markup
from cardwright.expressions.compiler import OverCards, Scope, evaluate, holds
from cardwright.expressions.functions import ExpressionError, for_one_card, number_of, within_limit
from cardwright.expressions.tags import Known, read_tags
from cardwright.expressions.templates import OWN_ICONS, fill_text
from cardwright.game.declarations import default_of
from cardwright.game.model import Card, Deck, Declaration, Effect, Game
from cardwright.importers.columns import STANDARD_FIELDS


class Record(Mapping[str, Any]):
    """A mapping whose callable values are worked out when first asked for."""

    def __init__(self, values: dict[str, Any]) -> None:
        self._values = values

    def __getitem__(self, key: str) -> Any:
        value = self._values[key]
        if callable(value) and not key.endswith("()"):
            value = self._values[key] = value()
        return value

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def keys(self) -> KeysView[str]:
        return self._values.keys()

    def __contains__(self, key: object) -> bool:
        return key in self._values

    def __eq__(self, other: object) -> bool:
        return self is other


class Scopes:
    """The scopes of one game: `root` for documents and decklists, and `of(card)` for each card."""

    def __init__(self, game: Game, known: Known | None = None) -> None:
        """Without `known`, tokens stand only for the game's own icons, and tags give no colour."""
        self.game = game
        own_icons = game.spec.get("icons", {})
        self._known = known or Known(lambda name: name if name in own_icons else None, lambda color: False)
        self._as_typed = game.spec.get("markup") == "none"
        self._cards: dict[Card, Scope] = {}
        self._each: dict[str, list[Any]] = {}
        self._typed = ({} if self._as_typed else {"\\n": "\n"}) | game.spec.get("replace", {})
        longest_first = sorted(self._typed, key=len, reverse=True)
        self._typed_pattern = re.compile("|".join(map(re.escape, longest_first)) or "(?!)")
        facts = {
            **{key: game.spec.get(key) for key in ("tagline", "credits", "ages", "minutes", "translator")},
            **{key: getattr(game, key) for key in ("name", "title", "edition", "copies", "language")},
            "min_players": game.min_players,
            "max_players": game.max_players,
            "titled": "title" in game.spec,
        }
        names = {
            **{identifier(name): rows for name, rows in game.tables.items()},
            "game": facts,
            "colors": game.colors,
            OWN_ICONS: own_icons,
            "decks": {name: self._deck(deck) for name, deck in game.decks.items()},
            "settings": {name: self._declared(setting) for name, setting in game.settings.items()},
            "variants": {name: self._declared(variant) for name, variant in game.variants.items()},
            "effect_types": {name: self._declared(effect) for name, effect in game.effects.items()},
            "find()": lambda key: key if isinstance(key, Record) else self.of(self.card(show(key))).names,
            "cards()": OverCards(lambda where="true": [self.of(card).names for card in self.where(where)]),
            "copies()": OverCards(lambda where="true": sum(card.count for card in self.where(where))),
            "total()": OverCards(self._total),
        }
        self.root = Scope(names)

    def of(self, card: Card) -> Scope:
        if card not in self._cards:
            record = Record(names := self.names_of(card))
            names.setdefault("card", record)
            self._cards[card] = self.root.child(record)
        return self._cards[card]

    def find(self, key: str) -> Card | None:
        """Return the card with this id or name, or else the row with a count of 0 that has it."""
        return self.game.find(key) or self._spare.get(key)

    def card(self, key: str) -> Card:
        if card := self.find(key):
            return card
        known = [card.id for card in self.game.cards]
        raise ExpressionError(f"no card has the id {quote(key)}. {suggest(key, known)}")

    @cached_property
    def _spare(self) -> dict[str, Card]:
        rows = [card for deck in self.game.decks.values() for card in deck.spare]
        return {key: card for card in rows for key in (card.name, card.id, card.full_id)}

    def where(self, condition: str) -> list[Card]:
        """The cards for which `condition` holds."""
        picks = self._for_each(condition, holds)
        return [card for card, picked in zip(self.game.cards, picks, strict=True) if picked]

    def text(self, typed: str, scope: Scope, report: Callable[[ExpressionError], None] | None = None) -> str:
        """What a designer typed, as styled text: the game's replacements, then fields, tags and emphasis."""
        replaced = self._replaced(typed, self._typed.__getitem__)
        return fill_text(replaced, scope, self._styled, report)

    def cell(self, typed: str, card: Card, report: Callable[[ExpressionError], None] | None = None) -> str:
        """As `text`, for a card's cell. With `markup: none`, only the game's replacements are made."""
        if self._as_typed:
            return self._replaced(typed, lambda found: self.text(found, self.of(card), report))
        return self.text(typed, self.of(card), report)

    def _replaced(self, typed: str, replacement: Callable[[str], str]) -> str:
        if not (found := self._typed_pattern.findall(typed)):
            return typed
        new = {words: replacement(words) for words in dict.fromkeys(found)}
        within_limit(len(typed) + sum(len(new[words]) - len(words) for words in found))
        return self._typed_pattern.sub(lambda match: new[match[0]], typed)

    def title(self, typed: str) -> str:
        """Return a card's name as it is printed. Its braces and stars stay, as logs must spell them."""
        return typed if self._as_typed else read_tags(typed.replace("\\n", "\n"), self._known)

    def _styled(self, literal: str) -> str:
        return markup.emphasise(read_tags(literal, self._known))

    def phrase(self, card: Card, effect: Effect) -> str:
        """The styled words for one effect."""
        declared = self.game.effects.get(effect.name)
        if declared is None:
            parts = {effect.name: effect.value, **effect.details}.items()
            return ", ".join(name if value is True else f"{name} {show(value)}" for name, value in parts)
        return self.text(declared.phrase, self.of(card).child(self._effect_values(effect)))

    def rules_text(self, card: Card) -> str:
        """The styled words for all that a card does: a line for each effect, then its own text."""
        lines = [self.phrase(card, effect) for effect in card.effects]
        lines.append(self.cell(show(card.fields.get("text")), card))
        return "\n".join(line for line in lines if line)

    def _for_each(self, source: str, run: Callable[[str, Scope], Any]) -> list[Any]:
        # Remembering each answer keeps nested totals from multiplying the work.
        key = f"{run.__name__}:{source}"
        if key not in self._each:
            answers = []
            for card in self.game.cards:
                with for_one_card():
                    answers.append(run(source, self.of(card)))
            self._each[key] = answers
        return self._each[key]

    def _total(self, source: str, where: str = "true") -> int | float:
        values = zip(
            self.game.cards, self._for_each(source, evaluate), self._for_each(where, holds), strict=True
        )
        return sum(number_of(value) * card.count for card, value, picked in values if picked)

    def _deck(self, deck: Deck) -> dict[str, Any]:
        size = {"width": deck.size.width / MM, "height": deck.size.height / MM}
        return {
            "name": deck.name,
            "title": deck.title,
            "cards": len(deck.cards),
            "copies": deck.copies,
            **size,
        }

    def _declared(self, declared: Declaration) -> Record:
        value = default_of(declared, self.game.min_players)
        return Record(
            {
                **dict.fromkeys(("choices", "variant", "by-players", "icon")),
                **declared.spec,
                "name": declared.name,
                "title": declared.title,
                "value": value,
                "text": lambda: self.text(declared.phrase, self.root.child({"value": value})),
            }
        )

    @cached_property
    def _blank(self) -> dict[str, dict[str, Any]]:
        return {name: self._blank_fields(deck) for name, deck in self.game.decks.items()}

    def _blank_fields(self, deck: Deck) -> dict[str, Any]:
        """Every field of the game is known on every card, so only a misspelt one is an error."""
        columns = [column for other in (deck, *self.game.decks.values()) for column in other.columns]
        names = dict.fromkeys([*STANDARD_FIELDS, *columns, *self.game.effects])
        return dict.fromkeys([*names, *map(identifier, names)])

    def _effect_values(self, effect: Effect) -> dict[str, Any]:
        declared = self.game.effects.get(effect.name)
        details = {**dict.fromkeys(declared.spec.get("details", {}) if declared else ()), **effect.details}
        return {**{identifier(key): value for key, value in details.items()}, "value": effect.value}

    def _effect(self, card: Card, effect: Effect) -> Record:
        declared = self.game.effects.get(effect.name)
        details = [key for other in self.game.effects.values() for key in other.spec.get("details", {})]
        return Record(
            {
                **dict.fromkeys(map(identifier, details)),
                **self._effect_values(effect),
                "name": effect.name,
                "title": declared.title if declared else effect.name,
                "icon": declared.spec.get("icon") if declared else None,
                "text": partial(self.phrase, card, effect),
            }
        )

    def names_of(self, card: Card) -> dict[str, Any]:
        """What a Record of the card holds."""
        values = {**self._blank[card.deck], "deck": card.deck, "number": card.number}
        values["rules"] = partial(self.rules_text, card)
        for effect in card.effects:
            summed = type(effect.value) in (int, float) and effect.name in self.game.effects
            values[effect.name] = card.amount(effect.name) if summed else effect.value
            values[identifier(effect.name)] = values[effect.name]
        for header, name in self.game.decks[card.deck].guessed.items():
            values[header] = values[identifier(header)] = card.fields.get(name)
        values.update({identifier(key): value for key, value in card.fields.items()})
        values.update(card.fields, name="" if card.nameless else card.name, id=card.id, count=card.count)
        values["effects"] = lambda: [self._effect(card, effect) for effect in card.effects]
        values["has()"] = lambda name: card.has(show(name))
        return values
