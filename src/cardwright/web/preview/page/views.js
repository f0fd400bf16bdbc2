// What each view shows, as groups of tiles. A tile has an id, a name, a note, faces and perhaps facts.

import { capital, documentTitle, folded, plural } from "./common.js";

function matches(card, options, chosen) {
  if (options.deck && card.deck !== options.deck) return false;
  if (options.type && card.type !== options.type) return false;
  if (chosen && !chosen.has(card.label)) return false;
  if (!options.search) return true;
  const words = folded([card.name, card.words, ...Object.values(card.fields)].join("\n"));
  return folded(options.search).split(/\s+/).every((word) => words.includes(word));
}

function cardTiles(card, deck, guides, options, flag) {
  const pieces = card.pieces.length ? card.pieces : [{ count: card.count }];
  return pieces.map((piece, index) => {
    const [front, back] = ["front", "back"].map((side) => {
      const alt = side === "front" ? card.name : `The back of ${card.name}`;
      return { key: piece[side], size: deck.size, shape: piece.shapes?.[side === "back" ? 1 : 0] ?? deck.shape, guides, alt };
    });
    return {
      id: `${card.label}/${index}`,
      label: card.label,
      name: card.name,
      note: piece.count > 1 ? `×${piece.count}` : "",
      flag,
      faces: { front: [front], back: [back], both: [front, back] }[options.side],
      closeup: [front, back],
      facts: [...Object.entries(card.fields), ["written at", card.place]],
    };
  });
}

/** `chosen` holds the labels that the Where box picks, if it is in use. */
function cards(state, options, chosen) {
  const flags = new Map(state.problems.toReversed().map((problem) => [problem.card, problem.severity]));
  const guides = options.guides && state.guides;
  return state.decks.map((deck) => {
    const all = state.cards.filter((card) => card.deck === deck.name);
    const shown = all.filter((card) => matches(card, options, chosen));
    const copies = shown.reduce((sum, card) => sum + card.count, 0);
    const some = shown.length < all.length ? `${shown.length} of ` : "";
    return {
      id: deck.name,
      title: deck.title,
      note: `${some}${plural(all.length, "card")} · ${plural(copies, "copy", "copies")} · ${deck.measures}`,
      tiles: shown.flatMap((card) => cardTiles(card, deck, guides, options, flags.get(card.label))),
    };
  });
}

const pageTile = (id, name, note, { key, size }) => ({ id, name, note, faces: [{ key, size, alt: name }] });

function sheets(state) {
  const tiles = state.sheets.map((page) => {
    const note = state.backs === "fold" ? "" : page.side;
    return pageTile(`${page.sheet} ${page.side}`, `Sheet ${page.sheet}`, note, page);
  });
  const note = `${plural(state.sheets.at(-1)?.sheet ?? 0, "sheet")} of ${capital(state.paper)} · print at actual size`;
  return [{ id: "sheets", title: "Card sheets", note, tiles }];
}

function rulebook(state) {
  return state.documents.map(({ name, pages, stale }, number) => ({
    id: name,
    title: documentTitle(name),
    old: stale,
    link: stale ? null : `/documents/${number}`,
    note: stale ? "These pages are old: the document has an error." : plural(pages.length, "page"),
    tiles: pages.map((page, index) => pageTile(`${name}/${index}`, `Page ${index + 1}`, "", page)),
  }));
}

/** `scale` is about the pixels to a point at a zoom of 100%. */
export const VIEWS = {
  cards: { groups: cards, scale: 1.2, empty: "No card matches. Loosen the search or the filters." },
  sheets: { groups: sheets, scale: 0.52, empty: "There are no sheets to show." },
  rulebook: { groups: rulebook, scale: 1.08, empty: "This game has no rulebook. Write one as rulebook.md, beside game.yaml." },
  referee: { groups: () => [], scale: 1 },
  play: { groups: () => [], scale: 1 },
};
