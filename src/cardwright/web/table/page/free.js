// Playing without rules: pick cards or a pile, then say what to do with them, or drag them somewhere.

import { browse, enlarge, glance } from "./cards.js";
import { $, $$, capital, make, plural } from "./common.js";
import { button, buttons, closeDialog, openDialog, quiet, select, showDialog } from "./dialogs.js";
import { act, follow } from "./free_actions.js";
import { askCount, askName, countersDialog, diceDialog, markDialog } from "./free_forms.js";
import { showPrompt } from "./prompt.js";
import { faceOf } from "./scene.js";

let state = null;
/** A zone's id and `changes`, and either the indexes of some of its cards or, with null, the zone as a whole. */
let picked = null;
let extraTool = null;

const zoneOf = (id) => state.scene.zones.find((zone) => zone.id === id);
const ownZone = (layout) => state.scene.zones.find((zone) => zone.owner === state.seat && zone.layout === layout);
const middle = () => state.scene.zones.find((zone) => zone.owner === null && zone.layout === "row");
const fullName = (zone) => (zone.owner === null ? capital(zone.name) : `${state.scene.players[zone.owner].name}: ${zone.name}`);
const discardsOf = (zone) => zoneOf(zone.cards[picked?.cards?.[0]]?.discards ?? zone.discards);

/** How an action names the picked cards. Of a pile or another's hand, one card is taken unless `count` says more. */
const which = ({ zone, cards, changes }, count = 1) => (cards ? { zone, cards, changes } : { zone, count });

function pick(next) {
  picked = next;
  showFree(state, extraTool);
}

function doing(action, keepsPicked = false) {
  closeDialog();
  if (!keepsPicked) pick(null);
  return act(action);
}

function choosePlace(from, source) {
  const down = make("input", { type: "checkbox" });
  const under = make("input", { type: "checkbox" });
  const move = (to) => doing({ do: "move", ...source, to, under: under.checked, ...(down.checked && { face: "down" }) });
  const places = state.scene.zones.filter((zone) => zone !== from || zone.layout === "pile");
  showDialog(
    "places",
    "Move to",
    make("label", { className: "tick" }, down, "Face down"),
    make("label", { className: "tick" }, under, "Under the other cards"),
    ...places.map((zone) => button(fullName(zone), () => move(zone.id))),
    button("A new pile", () => move(null)),
  );
}

function cardActions(zone, source) {
  const [hand, area, discards] = [ownZone("hand"), ownZone("row"), discardsOf(zone)];
  const to = (words, target, more = {}) =>
    target && target !== zone && button(words, () => doing({ do: "move", ...source, to: target.id, ...more }));
  const simply = (words, name) => button(words, () => doing({ do: name, ...source }));
  const copies = source.cards.map((index) => zone.cards[index]);
  const isHand = zone.layout === "hand";
  const more = () =>
    showDialog(
      "menu",
      plural(copies.length, "card"),
      copies.length === 1 && button("Enlarge", () => enlarge(faceOf(state.scene, zone, copies[0]))),
      isHand && to("Play face down", area, { face: "down" }),
      isHand && simply("Show to everyone", "show"),
      !isHand && copies.some((copy) => copy.card === null) && simply("Peek", "peek"),
      copies.some((copy) => state.scene.faces[copy.card]?.reverse) && simply("Show the other side", "reverse"),
      !isHand && button("Counters…", () => markDialog(source, copies[0].counters, () => pick(null))),
      button("Stack as a new pile", () => doing({ do: "move", ...source, to: null })),
    );
  return [
    isHand ? to("Play", area) : simply("Flip", "flip"),
    isHand ? to("Table", middle()) : simply("Turn", "turn"),
    to("To hand", hand),
    to("Discard", discards),
    button("Move…", () => choosePlace(zone, source)),
    button("More…", more),
  ];
}

function zoneActions(zone) {
  const [hand, isPile] = [ownZone("hand"), zone.layout === "pile"];
  const simply = (words, name) => button(words, () => doing({ do: name, zone: zone.id }, true));
  const counted = (words, verb, action) => button(`${words}…`, () => askCount(words, verb, zone.count, action));
  const draw = (count) => doing({ do: "move", ...which(picked, count), to: hand.id }, true);
  const all = { zone: zone.id, count: zone.count };
  const more = () =>
    showDialog(
      "menu",
      fullName(zone),
      ...(isPile && zone.count
        ? [
            counted("Draw several", "Draw", draw),
            counted("Look at the top cards", "Look", (count) => act({ do: "search", zone: zone.id, count })),
            simply("Turn the pile over", "flip-pile"),
            button("Move the top card…", () => choosePlace(zone, which(picked))),
            simply("Split it by type", "split"),
          ]
        : []),
      zone.count > 0 && button("Move all of it…", () => choosePlace(zone, all)),
      zone.count > 0 && button("Shuffle it back into its deck", () => doing({ do: "gather", zone: zone.id })),
      zone.layout === "row" && zone.count > 0 && simply("Turn every card upright", "straighten"),
      zone.layout !== "hand" && button("Rename…", () => askName("Rename", zone.name, (name) => act({ do: "rename", zone: zone.id, name }))),
      zone.removable && !zone.count && button("Remove it", () => doing({ do: "remove", zone: zone.id })),
    );
  const usual = isPile
    ? [
        button("Draw", () => draw(1), "primary"),
        button("Turn up", () => doing({ do: "move", ...which(picked), to: middle().id }, true)),
        counted("Deal", "Deal to each player", (count) => act({ do: "deal", zone: zone.id, count })),
        simply("Shuffle", "shuffle"),
        button("Search", () => doing({ do: "search", zone: zone.id, count: zone.count })),
      ]
    : [
        zone.layout === "hand" && zone !== hand && button("Take a card at random", () => draw(1), "primary"),
        zone === hand && button("Discard at random", () => doing({ do: "move", ...which(picked), to: zone.discards })),
        zone.layout === "row" && simply("Shuffle", "shuffle"),
      ];
  return [...(zone.count ? usual : []), button("More…", more)];
}

/** The pile that this seat is searching stays open until it is put back. */
function showSearch() {
  const zone = zoneOf(state.scene.searching);
  if (!zone) return openDialog() === "search" && closeDialog();
  if (openDialog() === "search" && $("#dialog").changes === zone.changes) return;
  const seen = zone.cards.map((copy, index) => ({ index, face: faceOf(state.scene, zone, copy) })).toReversed();
  const places = [[ownZone("hand").id, "to your hand"], [zone.id, "to the top"], [`under ${zone.id}`, "to the bottom"]];
  places.push(...state.scene.zones.filter((other) => other.layout !== "hand" && other !== zone).map((other) => [other.id, `to ${fullName(other)}`]));
  const kept = openDialog() === "search" ? $("#dialog select").value : null;
  const choices = places.map(([value, words]) => [value, `A click moves a card ${words}`]);
  const target = select(choices, kept, { ariaLabel: "Where a card that you click goes" });
  const take = (number) => {
    const [to, under] = [target.value.replace("under ", ""), target.value.startsWith("under ")];
    act({ do: "move", zone: zone.id, cards: [seen[number].index], changes: zone.changes, to, under });
  };
  const done = buttons(button("Shuffle and put back", () => act({ do: "shuffle", zone: zone.id }), "primary"), button("Put back as it is", closeDialog));
  browse("search", fullName(zone), seen.map(({ face }) => face), take, done, target, quiet("The top card is first. The others are told that you are looking."));
  $("#dialog").changes = zone.changes;
}

/** Show what this seat can do. With null, nothing is picked any longer. `extra` is one more button. */
export function showFree(news, extra = null) {
  follow((state = news));
  extraTool = extra;
  const zone = state && picked && zoneOf(picked.zone);
  if (!zone || (picked.cards && zone.changes !== picked.changes)) picked = null;
  for (const card of $$("#felt .card, #hand .card")) {
    card.classList.toggle("picked", card.zone === picked?.zone && (picked.cards?.includes(card.index) ?? true));
  }
  const last = picked?.cards?.length === 1 && zone.cards[picked.cards[0]];
  glance(last && picked.byTouch && zone.layout === "hand" ? faceOf(state.scene, zone, last) : null);
  if (!state) return;
  showSearch();
  if (picked) return showPrompt("", "", ...(picked.cards ? cardActions(zone, which(picked)) : zoneActions(zone)));
  const isNew = state.lines.length < 3;
  const tools = [button("Dice", diceDialog), button("Scores and counters", () => countersDialog()), extraTool];
  showPrompt(isNew ? "Pick a pile or a card, or drag it." : "", "", ...tools);
}

/** A click on a card or on a zone's name, or with null on the felt. */
export function clickFree(element, byTouch) {
  if (!element) return pick(null);
  const { zone, index = null } = element;
  if (index === null) return pick(picked?.zone === zone && !picked.cards ? null : { zone, cards: null });
  const before = (picked?.zone === zone && picked.cards) || [];
  const cards = before.includes(index) ? before.filter((other) => other !== index) : [...before, index];
  pick(cards.length ? { zone, cards, changes: zoneOf(zone).changes, byTouch } : null);
}

/** A double click draws from a pile, plays from the hand, and turns a card on the table. */
export function doubleClickFree(card) {
  const zone = zoneOf(card.zone);
  const source = which({ zone: zone.id, cards: card.index === null ? null : [card.index], changes: zone.changes });
  if (zone.layout === "pile" && zone.count) doing({ do: "move", ...source, to: ownZone("hand").id });
  else if (card.index !== null) doing(zone.layout === "hand" ? { do: "move", ...source, to: ownZone("row").id } : { do: "turn", ...source });
}

/** Start to drag a card. Returns what to call with the zone or card on which it is dropped. */
export function dragFree(card) {
  const zone = zoneOf(card.zone);
  const together = picked?.zone === zone.id && picked.cards?.includes(card.index) ? picked.cards : [card.index];
  const source = which({ zone: zone.id, cards: card.index === null ? null : together, changes: zone.changes });
  return (target) => {
    const onto = zoneOf(target.zone);
    if (onto.layout === "row" && target.index != null && !(onto === zone && together.includes(target.index))) {
      doing({ do: "stack", ...source, onto: { zone: onto.id, cards: [target.index], changes: onto.changes } });
    } else if (onto !== zone || zone.layout === "row") doing({ do: "move", ...source, to: onto.id });
  };
}

$("#dialog").addEventListener("close", ({ target }) => {
  if (target.className === "search" && !target.open && state?.scene.searching) act({ do: "put-back" });
});
