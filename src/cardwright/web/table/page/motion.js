// Cards fly from where they lay to where they lie. Cards have no identity here, so their journeys are inferred.

import { $$ } from "./common.js";

const MOST_FLIGHTS = 14;

function contents(scene) {
  const counts = new Map();
  const add = (zone, card, copies) => {
    const id = JSON.stringify([zone, card ?? null]);
    counts.set(id, (counts.get(id) ?? 0) + copies);
  };
  for (const zone of scene.zones) {
    for (const copy of zone.cards) add(zone.id, copy.card, copy.copies ?? 1);
    add(zone.id, null, zone.hidden);
  }
  for (const copy of scene.board?.cards ?? []) add("board", copy.card, 1);
  return counts;
}

/** Each copy that is in `more` but not in `fewer`, as its zone and its card. */
const surplus = (more, fewer) =>
  [...more].flatMap(([id, count]) => Array(Math.min(Math.max(count - (fewer.get(id) ?? 0), 0), MOST_FLIGHTS)).fill(JSON.parse(id)));

function find(cards, [zone, key]) {
  const there = cards.filter(({ card }) => card.zone === zone);
  return there.findLast(({ card }) => card.key === key) ?? there.at(-1);
}

const measured = () => $$("#felt .card, #hand .card").map((card) => ({ card, box: card.getBoundingClientRect() }));

/** Run `draw`, which turns the scene `before` into `after`, and show what moved. */
export function moving(before, after, draw) {
  if (!before || document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return draw();
  const [was, now, from] = [contents(before), contents(after), measured()];
  draw();
  const left = surplus(was, now);
  let to = measured();
  for (const [number, arrival] of surplus(now, was).slice(0, MOST_FLIGHTS).entries()) {
    const tests = [([, key]) => key === arrival[1], ([, key]) => key === null || arrival[1] === null];
    const index = tests.map((test) => left.findIndex(test)).find((found) => found >= 0);
    const [source, target] = [index === undefined ? null : find(from, left.splice(index, 1)[0]), find(to, arrival)];
    if (!target || source?.card.zone === target.card.zone) continue;
    to = to.filter((other) => other !== target);
    if (source) fly(target.card, source.box, target.box, number * 35);
    else target.card.animate({ opacity: [0, 1] }, 250);
  }
}

/** A copy flies, above the boxes that would clip the card itself. */
function fly(card, from, to, delay) {
  const flier = card.cloneNode(true);
  flier.classList.add("flying");
  flier.inert = true;
  Object.assign(flier.style, { left: `${to.left}px`, top: `${to.top}px`, width: `${to.width}px`, height: `${to.height}px` });
  document.body.append(flier);
  const start = `translate(${from.left - to.left}px, ${from.top - to.top}px) scale(${from.width / to.width})`;
  const flight = flier.animate({ transform: [start, "none"] }, { duration: 300, delay, easing: "ease-out", fill: "backwards" });
  if (!card.classList.contains("thick")) card.animate({ opacity: [0, 0] }, 300 + delay);
  flight.onfinish = flight.oncancel = () => flier.remove();
}
