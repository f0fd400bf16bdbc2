"""Which column of a list is which field of a card."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from cardwright.core.problems import CardwrightError, Place, column_letters, listed, quote, refusal, suggest
from cardwright.core.values import slug

STANDARD_FIELDS = (
    *("name", "id", "count", "type", "cost", "art", "text", "flavor"),
    *("front", "back", "effects", "aliases"),
)


# The likeliest first: where a list has two, the other stays an ordinary column.
_USUAL_NAMES = {
    "name": "title, card name, card title, card, names, nom, titre, nombre, titulo, nome, titel, naam, "
    "nazwa, namn, название, имя, 名前, 名称",
    "id": "card id, identifier",
    "count": "qty, quantity, copies, card count, copy count, number of copies, no of copies, of copies, "
    "num copies, number of cards, number in deck, qty in deck, copies in deck, quant, amount, anzahl, "
    "quantite, qte, exemplaires, cantidad, copias, quantita, quantidade, aantal, ilosc, количество, "
    "枚数, 数量",
    "type": "card type, kind, category, typ, tipo, тип",
    "cost": "card cost, mana cost, casting cost, price, cout, kosten, coste, costo, custo, koszt",
    "art": "image, artwork, illustration, picture, img, pic, photo, card art, card image, art file, "
    "art path, image file, image path, image filename, picture file, bild, imagen, immagine, imagem",
    "text": "rules text, card text, rule text, game text, description, rules, effect text, ability text, "
    "effect, ability, desc, body, body text, texte, texto, testo, tekst, beschreibung, descripcion, текст",
    "flavor": "flavour, flavor text, flavour text, lore, quote, fluff",
    "front": "front image, front picture, front file, card front, face image",
    "back": "back image, back picture, back file, card back, back art",
    "effects": "",
    "aliases": "alias",
}
_REMARKS = re.compile(
    r"(\w+-){0,2}(notes?|comments?|remarks?|todo|to-do|memo|notiz(en)?|kommentare?|commentaires?|notas?|"
    r"comentarios?|remarques?)(-.*)?"
)


@dataclass(frozen=True)
class Reading:
    """How to read a card list, where that cannot be seen from the file."""

    columns: Mapping[str, str] = field(default_factory=dict)
    """Field to header, such as `{"name": "Activity"}`. An empty header means that no column is that field."""
    header: bool = True
    encoding: str | None = None
    tab: str | None = None
    hide: tuple[str, ...] = ()


@lru_cache(maxsize=4096)
def squeeze(header: str) -> str:
    """A header without its letter case, accents, spaces and signs. `Card #` is not `Card`."""
    return slug(re.sub("#$", " number", header[:200])).replace("-", "") or header


_MEANINGS = {
    squeeze(word): (name, rank)
    for name, words in _USUAL_NAMES.items()
    for rank, word in enumerate([name, *filter(None, words.split(", "))])
}


def meaning(header: str) -> str | None:
    """The standard field that a header usually stands for."""
    return _MEANINGS.get(squeeze(header), (None,))[0]


def is_remark(header: str) -> bool:
    return bool(_REMARKS.fullmatch(slug(re.sub("(?<=[a-z])(?=[A-Z])", " ", header[:200]))))


def spare_name(header: str, taken: Collection[str]) -> str:
    return next(name for n in range(2, len(taken) + 3) if (name := f"{header} {n}") not in taken)


def spare_column(header: str) -> str:
    """The key of a column whose header is the name of a field that it does not hold."""
    return f"{header} (column)"


def find_header(written: str, headers: Mapping[str, Place]) -> str | None:
    """The header that a user means by its words, or by its column's letter or number."""
    if written in headers:
        return written
    by_words = (header for header in headers if squeeze(header) == squeeze(written))
    by_column = (
        h for h, at in headers.items() if written.upper() in (str(at.column), column_letters(at.column))
    )
    return next(by_words, None) or next(by_column, None)


@dataclass(frozen=True)
class Naming:
    """Gives each column its field: by the user's word, the game's declarations, then its usual meaning."""

    reading: Reading
    declared: Collection[str] = ()
    usual: bool = True

    def names_cards(self, header: str) -> bool:
        if chosen := self.reading.columns.get("name"):
            return squeeze(header) == squeeze(chosen)
        return meaning(header) == "name"

    def is_header(self, cells: Iterable[str]) -> bool:
        return self.reading.header and any(map(self.names_cards, cells))

    def fields(
        self, headers: Mapping[str, Place], together: Collection[Collection[str]] = ()
    ) -> dict[str, str]:
        """Header to field. `together` are the cards' sets of keys: keys that never meet may be one field."""
        fields, closed = self._chosen(headers), {name.casefold() for name in self.reading.columns}
        exact = {squeeze(name): name for name in (*self.declared, *STANDARD_FIELDS)}
        claims = []
        for header in headers:
            if header in STANDARD_FIELDS or header in self.declared:
                claims.append((-2, header, header))
            elif squeeze(header) in exact:
                claims.append((-1, header, exact[squeeze(header)]))
            elif self.usual and (usual := meaning(header)):
                claims.append((_MEANINGS[squeeze(header)][1], header, usual))
        holders: dict[str, list[str]] = {}
        for _, header, name in sorted(claims, key=lambda claim: claim[0]):
            if header in fields or name.casefold() in closed:
                continue
            rivals = holders.setdefault(name, [])
            if not any(header in keys and r in keys for r in rivals for keys in together or [headers]):
                fields[header] = name
                rivals.append(header)
        # Expressions forgive letter case, so a spare "Text" must not pass for the field.
        taken = {*fields.values(), *STANDARD_FIELDS}
        return {h: fields.get(h) or (spare_column(h) if taken & {h, h.lower()} else h) for h in headers}

    def _chosen(self, headers: Mapping[str, Place]) -> dict[str, str]:
        fields: dict[str, str] = {}
        whole = Place(next(iter(headers.values()), Place()).file)
        for name, written in self.reading.columns.items():
            if not written:
                continue
            if not (header := find_header(written, headers)):
                message = f"there is no column {quote(written)} for {name}. {suggest(written, headers)}"
                raise refusal(whole, "option", message)
            if header in fields:
                message = (
                    f"the column {quote(header)} is given for both {fields[header]} and {name}. Choose one."
                )
                raise refusal(whole, "option", message)
            fields[header] = name.casefold() if name.casefold() in STANDARD_FIELDS else name
        return fields


def no_names(at: Place, headers: Collection[str], likely: str, more: str = "") -> CardwrightError:
    option = f"name={likely}" if re.fullmatch(r"\w+", likely) else quote(f"name={likely}")
    message = (
        f"no column holds the cards' names. The columns are {listed(headers)}. "
        f"Say which one does, as in --column {option} (in game.yaml, under the deck's `columns`).{more}"
    )
    return refusal(at, "no-name", message)
