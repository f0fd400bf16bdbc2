// Draws a scene: the players, zones, counters and board that one seat can see. It knows no game.

import { counterChips, faceElement } from "./cards.js";
import { $, $$, arrange, capital, differs, make, plural } from "./common.js";

const felt = $("#felt");
const MOST_BACKS = 7;
const MOST_IN_A_ROW = 150;
const PIPS = ["4", "08", "048", "0268", "02468", "023568"];
let kept = new Map();
let used = new Map();
let fitted = null;
let nearSeat = null;

/** An element that is built again only when what it is drawn from changes, so that the rest keep the focus. */
function part(id, from, build) {
  let element = kept.get(id);
  if (!element || differs(element, from)) differs((element = build()), from);
  used.set(id, element);
  return element;
}

export function faceOf(scene, zone, copy) {
  const face = scene.faces[copy?.card ?? zone.back];
  return copy?.reversed && face.reverse ? { ...face.reverse, reverse: { ...face, reverse: null } } : face;
}

function cardButton(scene, zone, copy, index) {
  const face = faceOf(scene, zone, copy);
  const card = Object.assign(faceElement(face, "button"), { type: "button", zone: zone.id, index, key: copy?.card ?? null });
  const marks = Object.entries(copy?.counters ?? {}).map(([name, value]) => (value === true ? name : `${value} ${name}`));
  card.ariaLabel = [face.name, copy?.chosen && "chosen", copy?.turned && "turned", copy?.private && "face down", ...marks].filter(Boolean).join(", ");
  card.classList.toggle("turned", Boolean(copy?.turned));
  card.classList.toggle("chosen", Boolean(copy?.chosen));
  card.classList.toggle("private", Boolean(copy?.private));
  card.classList.toggle("hidden", card.key === null);
  card.append(counterChips(copy?.counters));
  card.classList.toggle("gone", copy?.copies === 0);
  if (copy?.copies > 1 || copy?.copies === 0) card.append(make("span", { className: "copies" }, String(copy.copies)));
  if (copy?.label) card.append(make("span", { className: "label" }, copy.label));
  return card;
}

function emptySpot(scene, zone) {
  const spot = faceElement({ ...scene.faces[zone.back], name: "", picture: null }, "button");
  spot.classList.add("spot");
  return Object.assign(spot, { type: "button", zone: zone.id, index: null, key: null, ariaLabel: `${zone.name}, empty` });
}

function zoneCards(scene, zone) {
  if (!zone.count && !zone.cards.length) return [emptySpot(scene, zone)];
  if (zone.layout === "pile") {
    const top = cardButton(scene, zone, zone.hidden && !zone.top ? null : (zone.top ?? zone.cards.at(-1)), null);
    top.classList.toggle("thick", zone.count > 1);
    top.ariaLabel = `${capital(zone.name)}, ${plural(zone.count, "card")}${top.key === null ? "" : `, ${top.face.name} on top`}`;
    return [top];
  }
  const backs = Array.from({ length: Math.min(zone.hidden, Math.max(MOST_BACKS - zone.cards.length, 1)) }, () => cardButton(scene, zone, null, null));
  for (const back of backs.slice(0, -1)) back.tabIndex = -1;
  const first = Math.max(zone.cards.length - MOST_IN_A_ROW, 0);
  return [...backs, ...zone.cards.slice(first).map((copy, index) => cardButton(scene, zone, copy, first + index))];
}

/** Other players' hands, and long rows before a player, overlap to save room. */
const isFanned = (scene, zone) =>
  zone.layout === "hand" ? zone.owner !== nearSeat : zone.layout === "row" && zone.owner !== null && !scene.free && zone.cards.length > 4 && zone.cards.every(isPlain);
const isPlain = (copy) => !copy.label && !Object.keys(copy.counters ?? {}).length;

function zoneElement(scene, zone) {
  const faces = [zone.back, zone.top?.card, ...zone.cards.map((copy) => copy.card)].map((key) => scene.faces[key]?.picture);
  return part(`zone ${zone.id} ${zone.owner}`, [zone, faces, nearSeat], () => {
    const cards = make("div", { className: "cards" }, ...zoneCards(scene, zone));
    cards.style.setProperty("--overlapped", Math.max(cards.children.length - 1, 1));
    const name = make("button", { type: "button", className: "zone-name", zone: zone.id, tabIndex: scene.free ? 0 : -1 }, capital(zone.name));
    if (zone.layout === "pile" || zone.hidden || (zone.layout === "hand" && zone.count)) name.append(make("b", {}, String(zone.count)));
    const looks = [zone.layout, zone.count ? "" : "empty", isFanned(scene, zone) ? "fanned" : "", zone.count === 1 ? "single" : "", zone.past ? "past" : ""];
    return make("div", { className: `zone ${looks.join(" ")}`, zone: zone.id }, cards, name);
  });
}

function seatElement(scene, seat, zones) {
  const player = scene.players[seat];
  const header = part(`header ${seat}`, [player, scene.seat, scene.scoreName], () => {
    const note = player.bot ? "bot" : seat === scene.seat ? "you" : player.away ? "away" : "";
    const score = make("button", { type: "button", className: "score", seat, disabled: !scene.free }, String(player.score));
    if (!["", "score", "points"].includes(scene.scoreName)) score.append(make("small", {}, ` ${scene.scoreName}`));
    score.title = score.ariaLabel = `${player.name}: ${player.score} ${scene.scoreName}`;
    const name = make("h3", {}, player.name, note && make("small", {}, note));
    return make("header", {}, name, player.score !== null && score, counterChips(player.counters, "chips"));
  });
  const element = part(`seat ${seat}`, null, () => make("section", { seat }));
  const holder = part(`zones ${seat}`, null, () => make("div", { className: "zones" }));
  element.className = `seat ${scene.waiting.includes(seat) ? "waited" : ""} ${scene.ending?.winners.includes(seat) ? "winner" : ""}`;
  element.ariaLabel = player.name;
  arrange(holder, zones.map((zone) => zoneElement(scene, zone)));
  arrange(element, [header, holder]);
  return element;
}

function boardElement(scene) {
  const spaces = scene.offer?.options.filter((option) => option.space).map((option) => option.space) ?? [];
  const pictures = scene.board.cards.map(({ card }) => scene.faces[card].picture);
  return part("board", [scene.board, spaces, pictures], () => {
    const zone = { id: "board", name: "Space", back: scene.board.cards[0]?.card ?? scene.zones[0]?.back };
    const taken = new Set(scene.board.cards.map(({ space }) => String(space)));
    const free = [...new Map(spaces.map((space) => [String(space), space])).values()].filter((space) => !taken.has(String(space)));
    const cards = [
      ...scene.board.cards.map((copy, index) => Object.assign(cardButton(scene, zone, copy, index), { space: copy.space })),
      ...free.map((space) => Object.assign(emptySpot(scene, zone), { space })),
    ];
    const [west, north] = [0, 1].map((axis) => Math.min(...cards.map(({ space }) => space[axis])));
    for (const card of cards) {
      card.style.gridArea = `${card.space[1] - north + 1} / ${card.space[0] - west + 1}`;
      card.classList.toggle("here", String(card.space) === String(scene.board.here));
    }
    return make("div", { className: "board", zone: "board" }, ...cards);
  });
}

function die(value) {
  const pips = Number.isInteger(value) && PIPS[value - 1];
  const spots = pips ? Array.from({ length: 9 }, (_, spot) => make("i", { className: pips.includes(spot) ? "pip" : "" })) : [String(value)];
  return make("span", { className: pips ? "die pips" : "die", role: "img", ariaLabel: `A die shows ${value}` }, ...spots);
}

function middleParts(scene, zones) {
  const words = (line) => make("p", {}, line);
  const holder = part("zones", null, () => make("div", { className: "zones" }));
  const spread = part("spread", null, () => make("div", { className: "spread" }));
  arrange(holder, zones.map((zone) => zoneElement(scene, zone)));
  arrange(spread, scene.board ? [holder, boardElement(scene)] : [holder]);
  return [
    part("counters", scene.counters, () => counterChips(scene.counters, "chips")),
    spread,
    part("dice", scene.dice, () => make("div", { className: "dice" }, ...(scene.dice?.values ?? []).map(die))),
    part("position", scene.position, () => make("div", { className: "position" }, ...scene.position.map(words))),
  ];
}

/** `near` is the seat that is drawn at the bottom, with its hand in the dock. With null, all sit at the top. */
export function drawScene(scene, near) {
  const focused = document.activeElement?.closest(".zone .card");
  const spot = focused && [focused.zone, [...focused.parentNode.children].indexOf(focused)];
  const seats = [...scene.players.keys()];
  const hand = scene.zones.find((zone) => near !== null && zone.owner === near && zone.layout === "hand");
  const offered = scene.zones.find((zone) => zone.layout === "offered");
  const zonesOf = (seat) => scene.zones.filter((zone) => zone.owner === seat && zone !== hand && zone !== offered);
  const rivals = near === null ? seats : [...seats.slice(near + 1), ...seats.slice(0, near)];
  [used, nearSeat] = [new Map(), near];
  arrange($("#rivals"), rivals.map((seat) => seatElement(scene, seat, zonesOf(seat))));
  arrange($("#mine"), near === null ? [] : [seatElement(scene, near, zonesOf(near))]);
  arrange($("#middle"), middleParts(scene, zonesOf(null)));
  arrange($("#hand"), [offered, hand].filter(Boolean).map((zone) => zoneElement(scene, zone)));
  kept = used;
  if (focused && !focused.isConnected) {
    const cards = $$(".card", $$(".zone").find(({ zone }) => zone === spot[0]) ?? $("#hand"));
    (cards[spot[1]] ?? cards.at(-1))?.focus({ preventScroll: true });
  }
}

function fits({ seating, scale }) {
  felt.className = seating;
  felt.style.setProperty("--scale", scale);
  return [felt, ...$$(".board", felt)].every((box) => box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1);
}

/** The largest scale at which everything fits. If none does, `worth` says by how much it misses. */
function largest(seating) {
  const [least, most] = innerWidth < 600 ? [0.3, 0.62] : [0.34, 1.05];
  let scale = most;
  while (!fits({ seating, scale }) && scale > least) scale = Math.max(scale * 0.92, least);
  return { seating, scale, worth: scale * (felt.clientHeight / felt.scrollHeight) ** 4 };
}

/** Seat the players so that the cards are as large as fits. Only a clear gain changes that, so the table keeps still. */
export function fitCards(afresh = false) {
  const before = afresh ? null : fitted;
  if (before && !fits({ ...before, scale: before.scale * 1.25 }) && fits(before)) return;
  const [usual, other] = ["around", felt.clientWidth < 700 ? "above" : "beside"].map(largest);
  const advantage = before?.seating === other.seating ? 0.8 : before ? 1.25 : 1.12;
  fitted = other.worth > usual.worth * advantage ? other : usual;
  fits(fitted);
}
