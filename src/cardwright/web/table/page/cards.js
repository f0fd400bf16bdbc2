// A card on the screen, and larger views of it. A `face` is a name, words, a size, a shape and a picture.

import { $, capital, corners, folded, make, polygon } from "./common.js";
import { buttons, quiet, showDialog } from "./dialogs.js";

/** Tokens and boards keep their proportions, but neither may be too small to tap or fill the table. */
function sizeOf({ size: [width, height] }) {
  const longer = Math.max(width, height);
  const scale = Math.min(Math.max(longer, 130), 330) / longer;
  return [width * scale, height * scale];
}

export function faceElement(face, tag = "span") {
  const [width, height] = sizeOf(face);
  const element = make(tag, { className: `card ${width > height ? "wide" : "tall"}` });
  const look = make("span", { className: "look" }, make("span", { className: "words" }, face.name));
  if (corners(face.shape)) look.style.clipPath = polygon(face.shape);
  else look.classList.add(face.shape);
  if (face.picture) {
    look.append(make("img", { src: face.picture, alt: "", draggable: false, loading: "lazy", onerror: retry }));
  }
  element.style.setProperty("--width", width);
  element.style.setProperty("--height", height);
  element.face = face;
  element.append(look);
  return element;
}

/** A picture that was asked for while the server was away is asked for again. */
function retry({ target }) {
  target.hidden = true;
  target.onload = () => (target.hidden = false);
  if ((target.tries = (target.tries ?? 0) + 1) < 6) {
    setTimeout(() => Object.assign(target, { loading: "eager", src: target.src }), 500 * 2 ** target.tries);
  }
}

export function counterChips(counters, className = "counters") {
  const chip = ([name, value]) =>
    make("span", { className: "chip" }, name, value !== true && make("b", {}, ` ${value}`));
  return make("span", { className }, ...Object.entries(counters ?? {}).map(chip));
}

/** The card large, with a note such as why it cannot be played, and buttons for what can be done with it. */
export function enlarge(face, note, ...actions) {
  const sides = [face, face.reverse].filter(Boolean).map((side) => faceElement(side));
  for (const side of sides) Object.assign(side, { role: "img", ariaLabel: `${side.face.name}. ${side.face.text ?? ""}` });
  const reason = note && make("p", { className: "reason" }, capital(note));
  showDialog("enlarged", face.name, reason, make("div", { className: "sides" }, ...sides), buttons(...actions));
}

/** Many cards at once, with a search box. `pick` is called with the index of the one that is clicked. */
export function browse(kind, title, faces, pick, ...more) {
  const cards = faces.map((face, index) =>
    Object.assign(faceElement(face, "button"), { type: "button", ariaLabel: face.name, onclick: () => pick(index) }),
  );
  const search = make("input", { type: "search", placeholder: "Search", ariaLabel: "Search these cards" });
  search.oninput = () => {
    for (const card of cards) card.hidden = !folded(`${card.face.name} ${card.face.text}`).includes(folded(search.value));
  };
  const grid = faces.length ? make("div", { className: "browsed" }, ...cards) : quiet("There are no cards here.");
  showDialog(kind, title, ...more, faces.length > 12 && search, grid);
}

function showIn(holder, face, note) {
  if (holder.face === face && holder.note === note) return;
  Object.assign(holder, { face, note });
  const reason = note && make("p", { className: "reason" }, capital(note));
  holder.replaceChildren(...[face && faceElement(face), reason].filter(Boolean));
}

/** Beside the table, the card under the pointer or the focus. */
export const magnify = (face, note) => showIn($("#magnified"), face, note);

/** Over the table, the card that a finger has picked up. */
export const glance = (face, note) => showIn($("#glance"), face, note);
