"""What is agreed before play: the players, variants and settings, from a log's header or a command."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from cardwright.core.files import Folder, is_file
from cardwright.core.messages import plural, quote, suggest
from cardwright.core.problems import NOWHERE, CardwrightError, Problem, Problems, carrying_on
from cardwright.core.values import as_flag, as_number
from cardwright.core.words import NameIndex, either, fold, list_parts, named_numbers, number, without_asides
from cardwright.engine.requests import TABLE
from cardwright.engine.rules import BadSetting, Terms
from cardwright.engine.ruleset import Ruleset
from cardwright.game.declarations import default_of
from cardwright.game.model import Card, Declaration
from cardwright.referee.language import vocabulary_of
from cardwright.referee.lines import Line
from cardwright.referee.verdict import LOG_RULE, Fault
from cardwright.referee.vocabulary import quoted

MOST_PLAYERS = 100
NOTES = ("date", "place", "note")
CLAIMS = {"score": "score", "scores": "score", "winner": "winner", "winners": "winner", "round": "round"}
_KEYS = ("game", "players", "variants", "edition", *NOTES)
_OTHER_KEYS = {"player": "players", "variant": "variants", "notes": "note"}
_CODES = {"players": ("bad-players", "Setting up"), "deck": ("bad-deck", "Setting up")}
_ROLE = re.compile(r"(.+?)(?:\s+as\s+|\s*=\s*|\s*\()(.+?)\)?", re.IGNORECASE)


class _Refused(Exception):
    """A header's value is wrong; the argument says why."""


@dataclass
class Header:
    """Takes a header's lines one by one, and keeps going after a fault with what was most likely meant."""

    ruleset: Ruleset
    folder: Path | None = None
    """Where the log lies, and with it the players' decks."""
    players: list[str] = field(default_factory=list)
    people: dict[str, str] = field(default_factory=dict)
    """Who took each role."""
    variants: list[str] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)
    edition: str = ""
    stops_implied: bool = False
    unsure: bool = False
    """A fault leaves it open by which rules the game was played."""
    lines: dict[str, int] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    decks: dict[int, tuple[str, tuple[Card, ...]]] = field(default_factory=dict)
    """The file of each seat's own deck, and its copies."""

    def __post_init__(self) -> None:
        own = [
            *_KEYS,
            *["stops"] * any(verb.banks for verb in self.ruleset.rules.verbs),
            *["deck"] * self.ruleset.takes_decks,
        ]
        self.keys = NameIndex((key, key) for key in [*own, *self.ruleset.game.settings])
        self.keys.add(_OTHER_KEYS.items())
        self.players = list(self.ruleset.roles)

    @property
    def terms(self) -> Terms:
        return replace(
            self.ruleset.terms(self.players, self.settings, self.variants),
            decks={seat: cards for seat, (_, cards) in self.decks.items()},
            deck_files={seat: file for seat, (file, _) in self.decks.items()},
        )

    def seats(self) -> NameIndex[int]:
        """Every name that may start a line."""
        seats = NameIndex((person, self.players.index(role)) for role, person in self.people.items())
        seats.add((name, seat) for seat, name in enumerate(self.players))
        seats.add((name, self.players.index(role)) for name, role in self._role_names())
        seats.add([("table", TABLE)])
        return seats

    def _role_names(self) -> Iterator[tuple[str, str]]:
        """Each way to write each role. One that is a card keeps its id, so renaming it spoils no log."""
        yield from ((role, role) for role in self.ruleset.roles)
        for role in self.ruleset.roles:
            if card := vocabulary_of(self.ruleset).cards.get(role):
                yield from ((name, role) for name in (card.id, *card.aliases))

    def read(self, line: Line) -> None:
        key = self.keys.get(line.key)
        if key is None:
            hint = suggest(line.key, [*self.keys, *self.players])
            self.fault(line.number, "unknown-key", f"{quote(line.key)} is no header key or player. {hint}")
            key = self.keys.get(self.keys.near(line.key) or "")
            if key is None or key in self.lines:
                return
        if key in self.lines and key != "deck":
            message = f"`{key}` is already given on line {self.lines[key]}. Keep one of the two."
            self.fault(line.number, "repeated-key", message)
            return
        self.lines[key] = line.number
        try:
            self._take(key, line.value)
        except _Refused as refused:
            code, rule = _CODES.get(key) or ("bad-value", self._rule(key))
            self.fault(line.number, code, str(refused), rule)
            self.unsure |= key in self.ruleset.game.settings

    def close(self) -> None:
        """Check what only the whole header can show."""
        for name in list(self.settings):
            if (variant := self.ruleset.game.settings[name].variant) and variant not in self.variants:
                del self.settings[name]
                self.unsure = True
                if not any(fault.line == self.lines.get("variants") for fault in self.faults):
                    message = f"`{name}` means nothing without the variant {variant}. Play with it."
                    self.fault(self.lines[name], "needs-variant", message, "Settings")

    def refuse(self, bad: BadSetting) -> None:
        """The rules cannot be played with a setting, so go on without it."""
        if self.settings.pop(bad.setting, None) is None:
            message = f"the game cannot be played with its own `{bad.setting}`: {bad.reason}."
            raise CardwrightError([Problem(NOWHERE, "error", "rules-error", message, unreadable=True)])
        self.unsure = True
        self.fault(self.lines[bad.setting], "bad-value", f"`{bad.setting}`: {bad.reason}.", "Settings")

    def fault(self, line: int, code: str, message: str, rule: str = LOG_RULE) -> None:
        if not any(fault.line == line for fault in self.faults):
            self.faults.append(Fault(line, code, message, rule))

    def _rule(self, key: str) -> str:
        return (
            "Settings" if key in self.ruleset.game.settings else "Variants" if key == "variants" else LOG_RULE
        )

    def _take(self, key: str, value: str) -> None:
        if key in NOTES:
            self.notes[key] = value
        elif key == "players":
            self._players([name.strip(" .!") for name in list_parts(value)])
        elif key == "variants":
            self._variants(without_asides(value))
        elif key == "edition":
            self.edition = fold(without_asides(value))
        elif key in self.ruleset.game.settings:
            self.settings[key] = self._setting(self.ruleset.game.settings[key], without_asides(value))
        elif key == "deck":
            self._deck(value)
        elif key == "stops":
            self.stops_implied = True
            self.stops_implied = _choice(key, without_asides(value), ["implied", "written"]) == "implied"

    def _players(self, typed: list[str]) -> None:
        game, roles = self.ruleset.game, self.ruleset.roles
        names = [name.strip('"') for name in typed[: MOST_PLAYERS + 1]]
        if roles:
            names = self._cast(names, roles)
        else:
            self.players = list({fold(name): name for name in names if fold(name)}.values())
        most = min(game.max_players or MOST_PLAYERS, MOST_PLAYERS)
        if not game.min_players <= len(typed) <= most:
            wanted = f"at least {game.min_players}" if len(typed) < game.min_players else f"at most {most}"
            raise _Refused(f"this lists {plural(len(typed), 'player')}, but {game.title} takes {wanted}.")
        taken = {*CLAIMS, "table", fold(self.ruleset.rules.score_name), ""}
        for index, name in enumerate(names):
            if self.keys.get(name) or fold(name) in taken or re.fullmatch(r"round\d+", fold(name)):
                raise _Refused(f"a player cannot be called {quote(name)}, which a log uses as a key.")
            if fold(name) in map(fold, names[:index]):
                raise _Refused(f"two players are called {quote(name)}. Give each a name of their own.")

    def _deck(self, value: str) -> None:
        seats, game = self.seats(), self.ruleset.game
        cuts = [(value[: gap.start()], value[gap.end() :]) for gap in re.finditer(r"[ :=]+", value[:300])]
        seat, file = next(
            (
                (seats.get(name.strip('"')), file.strip('"'))
                for name, file in cuts[::-1]
                if seats.get(name.strip('"')) is not None
            ),
            (None, ""),
        )
        if seat is None or seat == TABLE:
            raise _Refused("write a deck as `deck: Ann ann.txt`, with a player's name and a file.")
        if seat in self.decks:
            raise _Refused(f"{self.players[seat]} has a deck already. Keep one of the two lines.")
        folders = [Folder(root) for root in (self.folder, game.folder.root) if root]
        found = [
            path
            for folder in folders
            if folder.holds(path := folder.root / file.replace("\\", "/")) and is_file(path)
        ]
        # Few logs name a deck, and its readers are slow to load.
        from cardwright.engine.data.reading import copies_of
        from cardwright.game.decklists.deck_file import read_player_deck

        problems = Problems()
        with carrying_on(problems):
            cards = copies_of(read_player_deck(game, found[0], problems)) if found else ()
            self.decks.update({seat: (file, cards)} if cards else {})
        self.unsure |= seat not in self.decks
        if not found:
            raise _Refused(f"there is no deck {quote(file)} beside the log. Put it in the log's folder.")
        if errors := [f"{p.at}: {p.message}" for p in problems if p.severity == "error"]:
            raise _Refused(f"{self.players[seat]}'s deck is not allowed. {' '.join(errors[:3])}")

    def _cast(self, typed: list[str], roles: Sequence[str]) -> list[str]:
        """Give each person a role: the one that they name, or else the first that is free."""
        known = NameIndex(self._role_names())
        wishes: list[tuple[str, str | None]] = []
        for entry in typed:
            found = None if known.get(entry) else _ROLE.fullmatch(entry[:200])
            person, role = (found[1].strip('" '), found[2]) if found else (entry, entry)
            if found and known.get(role) is None:
                raise _Refused(f"{quote(role)} is nobody in this game. {suggest(role, roles)}")
            wishes.append((person, known.get(role)))
        free = [role for role in roles if role not in (wish for _, wish in wishes)]
        for person, wish in wishes[: len(roles)]:
            role = wish or free.pop(0)
            if role in self.people:
                raise _Refused(f"two players are {role}. Give {either(roles, 'and')} one each.")
            self.people[role] = person
        for role, person in self.people.items():
            if known.get(person) not in (None, role):
                raise _Refused(
                    f"{quote(person)} is also a role in this game, so a line that starts "
                    f"with it could be either player's. Use another name: `{person} B as {role}`."
                )
        return [person for person, _ in wishes]

    def _variants(self, value: str) -> None:
        declared = self.ruleset.game.variants
        known = NameIndex((name, key) for key, variant in declared.items() for name in (key, variant.title))
        typed = [value] if known.get(value) else [] if fold(value) in ("none", "no") else list_parts(value)
        meant = [known.get(name) or known.get(known.near(name) or "") for name in typed[:100]]
        self.unsure |= None in meant
        self.variants = list(dict.fromkeys(filter(None, meant)))
        for name in typed:
            if known.get(name) is None:
                raise _Refused(
                    f"there is no variant {quote(name)}. {suggest(known.near(name) or name, declared)}"
                )

    def _setting(self, setting: Declaration, value: str) -> Any:
        if "choices" in setting.spec:
            choice = _choice(setting.name, value, setting.spec["choices"])
            return choice if setting.type == "text" else as_number(choice)
        if setting.type in ("integer", "number"):
            amount = number(value)
            return _bounded(setting, as_number(value.rstrip(".!")) if amount is None else amount, value)
        if setting.type == "flag":
            if (flag := {"on": True, "off": False}.get(fold(value), as_flag(fold(value)))) is None:
                raise _Refused(f"`{setting.name}` is {quote(value)}, but must be yes or no.")
            return flag
        if setting.type == "card":
            return self._card(value)
        if setting.type == "card-numbers":
            pairs = named_numbers(value)
            numbers = {self._card(name): _bounded(setting, n, str(n)) for name, n in pairs or ()}
            if not pairs or len(numbers) < len(pairs):
                raise _Refused(
                    f"`{setting.name}` must list cards, each once and with a whole number after it."
                )
            return numbers
        return value

    def _card(self, name: str) -> str:
        cards = vocabulary_of(self.ruleset).cards
        if (card := cards.get(name)) is None:
            raise _Refused(f"there is no card {quote(name)}. {suggest(name, cards)}")
        return card.id


def _choice(key: str, value: str, choices: Sequence[Any]) -> Any:
    choice = NameIndex((str(choice), choice) for choice in choices).get(value)
    if choice is None:
        raise _Refused(f"`{key}` cannot be {quote(value)}. {suggest(value, map(str, choices))}")
    return choice


def _bounded(setting: Declaration, amount: float | None, typed: str) -> float:
    low, high = setting.spec.get("minimum"), setting.spec.get("maximum")
    if amount is None or (setting.type != "number" and not isinstance(amount, int)):
        demand = "a number" if setting.type == "number" else "a whole number"
    elif low is not None and amount < low:
        demand = f"{low} or more"
    elif high is not None and amount > high:
        demand = f"{high} or less"
    else:
        return amount
    raise _Refused(f"`{setting.name}` is {quote(typed)}, but must be {demand}.")


def agree(
    ruleset: Ruleset,
    players: Sequence[str],
    settings: Mapping[str, str],
    variants: Iterable[str] = (),
    decks: Mapping[int, tuple[str, tuple[Card, ...]]] | None = None,
) -> Terms:
    """Terms from a command's options, which are typed as in a log. Any fault is a refusal."""
    header = Header(ruleset, decks=dict(decks or {}))
    given = [("players", ", ".join(map(quoted, players))), ("variants", ", ".join(variants))]
    for index, (key, value) in enumerate([*given, *settings.items()], 1):
        if index > len(given) and header.keys.get(key) not in ruleset.game.settings:
            hint = suggest(key, ruleset.game.settings)
            header.fault(index, "option", f"there is no setting {quote(key)}. {hint}")
        else:
            header.read(Line(index, key, value))
    header.close()
    if not header.faults:
        try:
            ruleset.start(header.terms)
        except BadSetting as bad:
            header.refuse(bad)
    if header.faults:
        raise CardwrightError(Problem(NOWHERE, "error", "option", f.message, True) for f in header.faults)
    return header.terms


def write_header(ruleset: Ruleset, terms: Terms, people: Sequence[str] = ()) -> list[str]:
    """The lines that say these terms. `people` are those who take the roles, in a game that has them."""
    game = terms.game
    lines = [f"game: {game.name}", f"edition: {game.edition}"]
    if not ruleset.roles:
        lines.append(f"players: {', '.join(map(quoted, terms.players))}")
    elif people:
        lines.append(f"players: {', '.join(map(quoted, people))}")
    lines += [
        f"deck: {quoted(terms.players[seat])} {file}" for seat, file in sorted(terms.deck_files.items())
    ]
    if terms.variants:
        lines.append(f"variants: {', '.join(sorted(terms.variants))}")
    for name, value in terms.settings.items():
        if value != default_of(game.settings[name], len(terms.players)):
            pairs = isinstance(value, Mapping) and ", ".join(f"{quoted(k)} {n}" for k, n in value.items())
            lines.append(f"{name}: {pairs or value}")
    return lines
