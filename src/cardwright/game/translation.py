"""A translation: one overlay, `lang/<code>.yaml`, laid over a game's words."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from cardwright.core.located import Map
from cardwright.core.messages import quote, suggest
from cardwright.core.problems import Place, Problems, wrong_call
from cardwright.core.values import show
from cardwright.game.model import Card, Declaration, Game
from cardwright.game.schema.checker import shipped_schema

_WORDY_FIELDS = ("name", "text", "flavor")
_PICTURE_FIELDS = ("art", "front", "back")
_FIXED_FIELDS = ("id", "count", "effects")


def _overlay_file(game: Game, code: str) -> Path:
    return game.folder.root / "lang" / f"{code}.yaml"


def translate(game: Game, code: str, problems: Problems) -> Game:
    """The game in another language. It keeps its ids and edition; what is untranslated is a warning."""
    known = sorted(path.stem for path in (game.folder.root / "lang").glob("*.yaml"))
    if code not in known:
        hint = suggest(code, known) if known else f"Write one as lang/{code}.yaml in the game's folder."
        raise wrong_call(f"{game.title} has no translation {quote(code)}. {hint}")
    from cardwright.importers.formats.yaml import read_yaml

    path = game.folder.find(f"lang/{code}.yaml", Place(game.source))
    overlay, valid = shipped_schema("language").conform(read_yaml(path, problems), Place(path, 1), problems)
    return _Translator(game, overlay, problems).game(code) if valid else game


def translated(game: Game, words: str, problems: Problems) -> str:
    """A layout's fixed words, in the game's language."""
    if game.language and words and words not in game.words:
        message = f"untranslated: the words {quote(words)}. Add them under `words`."
        problems.warn(Place(_overlay_file(game, game.language)), "untranslated", message)
    return game.words.get(words, words)


class _Translator:
    def __init__(self, game: Game, overlay: Map, problems: Problems) -> None:
        self.original, self.overlay, self.problems = game, overlay, problems

    def game(self, code: str) -> Game:
        game, overlay = self.original, self.overlay
        spec = game.spec.merged(Map(game.spec.at))
        for key in ("title", "tagline", "credits", "fonts", "translator"):
            if key in overlay:
                both = key == "fonts" and key in spec
                spec.put(key, spec[key].merged(overlay[key]) if both else overlay[key], overlay.place(key))
            elif key in spec and key != "fonts":
                self._missing(overlay.at, f"the game's {key}")
        cards = self._section("cards", [key for card in game.cards for key in (card.id, card.full_id)])
        titles = self._section("decks", list(game.decks))
        files = self._section("documents", list(game.documents))
        wordy = dict.fromkeys([*_WORDY_FIELDS, *(key for words in cards.values() for key in words)])
        decks = {}
        for name, deck in game.decks.items():
            if name not in titles and len(game.decks) > 1:
                self._missing(titles.at, f"the title of the deck {quote(name)}")
            translations = tuple(self._card(card, cards, list(wordy)) for card in deck.cards)
            decks[name] = replace(deck, title=titles.get(name, deck.title), cards=translations)
        documents = dict(game.documents)
        for name in documents:
            if name in files:
                documents[name] = game.folder.find(files[name], files.place(name))
            else:
                self._missing(files.at, f"the document {quote(name)}")
        return replace(
            game,
            title=overlay.get("title", game.title),
            decks=decks,
            effects=self._declarations("effects", game.effects),
            settings=self._declarations("settings", game.settings),
            variants=self._declarations("variants", game.variants),
            documents=documents,
            language=code,
            words=overlay.get("words", {}),
            spec=spec,
        )

    def _missing(self, at: Place, what: str) -> None:
        self.problems.warn(at, "untranslated", f"untranslated: {what}.")

    def _section(self, name: str, known: list[str]) -> Map:
        section: Map = self.overlay.get(name, Map(self.overlay.at))
        for key in section.keys() - set(known):
            message = f"the game's {name} have no {quote(key)}. {suggest(key, known)}"
            self.problems.error(section.key_place(key), "unknown-field", message)
        return section

    def _card(self, card: Card, cards: Map, wordy: list[str]) -> Card:
        words: Map = cards.get(card.full_id, cards.get(card.id, Map(cards.at)))
        columns = self.original.decks[card.deck].columns
        for key in words:
            if key not in (*columns, *_WORDY_FIELDS, *_PICTURE_FIELDS) or key in _FIXED_FIELDS:
                message = f"{card.name} has no field {quote(key)} to translate. {suggest(key, columns)}"
                self.problems.error(words.key_place(key), "unknown-field", message)
        if missing := [key for key in wordy if show(card.fields.get(key)) and key not in words]:
            self._missing(words.at, f"the {', '.join(missing)} of {quote(card.name)}")
        fields, places = {**card.fields, **words}, {**card.places, **words.values_at}
        return replace(card, name=words.get("name", card.name), fields=fields, places=places)

    def _declarations(self, name: str, declared: Mapping[str, Declaration]) -> dict[str, Declaration]:
        section, result = self._section(name, list(declared)), {}
        for key, original in declared.items():
            words: Map = section.get(key, Map(section.at))
            if missing := [
                part for part in ("title", "phrase") if part in original.spec and part not in words
            ]:
                self._missing(words.at, f"the {' and '.join(missing)} of {quote(key)} under `{name}`")
            title, phrase = words.get("title", original.title), words.get("phrase", original.phrase)
            result[key] = replace(original, title=title, phrase=phrase, spec=original.spec.merged(words))
        return result
