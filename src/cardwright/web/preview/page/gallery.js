// The tiles on the page, and the close-up of one. Tiles outlive an edit, so the page keeps its place.

import { $, $$, arrange, differs, make } from "./common.js";
import { dropFace, extent, loadFaces, newFace, setFace } from "./faces.js";

const gallery = $("#gallery");
const closeup = $("#closeup");
let sections = new Map();
let tiles = new Map();
let current = null;
let closeupZoom = 1;

function setFaces(holder, faces) {
  while (holder.children.length < faces.length) holder.append(newFace());
  for (const spare of [...holder.children].slice(faces.length)) {
    dropFace(spare);
    spare.remove();
  }
  faces.forEach((face, index) => setFace(holder.children[index], face));
}

function newTile() {
  const caption = make("span", { className: "caption" }, make("b"), make("i"));
  const tile = make("button", { type: "button", className: "tile", tabIndex: -1 });
  tile.append(make("span", { className: "faces" }), caption);
  return tile;
}

function fillTile(tile, item, edited) {
  const looks = (faces) => faces?.map((face) => face.key).join();
  if (edited && looks(tile.item?.faces) && looks(tile.item.faces) !== looks(item.faces)) {
    tile.animate({ outlineColor: ["#f5a623", "#f5a623"] }, 900);
  }
  tile.item = item;
  if (!differs(tile, [item.name, item.note, item.flag, item.faces])) return;
  tile.dataset.flag = item.flag ?? "";
  tile.ariaLabel = [item.name, item.note, item.flag].filter(Boolean).join(", ");
  $("b", tile).textContent = item.name;
  $("i", tile).textContent = item.note;
  setFaces($(".faces", tile), item.faces);
}

/** At a zoom of 1 the tiles are near to `scale`, and fill each row if that is a small change. */
function fit(section, faces, scale, zoom, room) {
  const [gap, between] = [room < 600 ? 12 : 20, 8 * (faces.length - 1)];
  const points = extent(faces[0])[0] * faces.length;
  const wanted = points * scale + between;
  const filling = Math.floor((room + gap) / Math.max(Math.round((room + gap) / (wanted + gap)), 1) - gap);
  const width = zoom * (Math.abs(filling / wanted - 1) < 0.3 ? filling : Math.min(wanted, room));
  section.style.setProperty("--scale", (width - between) / points);
  section.style.setProperty("--tile", `${width}px`);
  section.style.setProperty("--gap", `${gap}px`);
}

const topEdge = () => Math.max($("#top").getBoundingClientRect().bottom, 0);

/** The first tiles on the screen, each as its id and its distance below the top bar. */
export function place() {
  const [edge, marks] = [topEdge(), []];
  for (const [id, tile] of scrollY ? tiles : []) {
    const box = tile.getBoundingClientRect();
    if (box.bottom > edge && marks.push([id, box.top - edge]) > 20) break;
  }
  return marks;
}

/** Scroll to a `place()`. Returns whether any of its tiles is there. */
export function returnTo(marks) {
  const [id, top] = marks.find(([id]) => tiles.has(id)) ?? [];
  if (id) scrollBy(0, tiles.get(id).getBoundingClientRect().top - topEdge() - top);
  return Boolean(id);
}

/** `edited` says that the files changed rather than the options, so new looks are worth pointing out. */
export function showGroups(groups, scale, zoom, edited) {
  const [oldSections, oldTiles] = [sections, tiles];
  const position = [...tiles.values()].indexOf(current);
  const room = gallery.clientWidth;
  const hadFocus = gallery.contains(document.activeElement);
  [sections, tiles, closeupZoom] = [new Map(), new Map(), zoom];
  for (const group of groups.filter((group) => group.tiles.length)) {
    const section =
      oldSections.get(group.id) ??
      make("section", {}, make("h2", {}, make("span"), make("small"), make("a", { target: "_blank" }, "Read it as a web page")), make("div", { className: "tiles" }));
    sections.set(group.id, section);
    section.classList.toggle("old", Boolean(group.old));
    $("h2 span", section).textContent = group.title;
    Object.assign($("h2 a", section), { href: group.link ?? "", hidden: !group.link });
    $("h2 small", section).textContent = group.note;
    for (const item of group.tiles) {
      tiles.set(item.id, oldTiles.get(item.id) ?? newTile());
      fillTile(tiles.get(item.id), item, edited);
    }
    arrange($(".tiles", section), group.tiles.map((item) => tiles.get(item.id)));
    fit(section, group.tiles[0].faces, scale, zoom, room);
  }
  for (const [id, tile] of oldTiles) if (!tiles.has(id)) $$(".face", tile).forEach(dropFace);
  arrange(gallery, [...sections.values()]);
  // A card that was renamed is a new tile in the old one's position.
  const all = [...tiles.values()];
  if (!current?.isConnected) choose(all[edited ? Math.min(Math.max(position, 0), all.length - 1) : 0]);
  if (hadFocus && !closeup.open) current?.focus({ preventScroll: true });
  if (closeup.open) current ? fillCloseup() : closeup.close();
  loadFaces();
  return all.length;
}

/** One tile at a time is a stop for the Tab key. */
function choose(tile) {
  if (current) current.tabIndex = -1;
  current = tile;
  if (current) current.tabIndex = 0;
}

function visit(tile) {
  if (!tile) return;
  choose(tile);
  if (closeup.open) fillCloseup();
  else tile.focus({ preventScroll: true });
  gallery.style.setProperty("--covered-top", `${topEdge() + 12}px`);
  gallery.style.setProperty("--covered-bottom", `${innerHeight - bottomEdge() + 12}px`);
  tile.scrollIntoView({ block: "nearest" });
}

const bottomEdge = () => ($("#problems").hidden ? innerHeight : $("#problems").getBoundingClientRect().top);

/** `makeRoom` is called if the card does not fit beside the problems. */
export function visitCard(label, makeRoom) {
  const tile = [...tiles.values()].find((tile) => tile.item.label === label);
  if (tile?.offsetHeight + 24 > bottomEdge() - topEdge()) makeRoom();
  visit(tile);
}

/** The id of the tile in the close-up, or nothing. */
export const closeupId = () => (closeup.open && current?.item.id) || "";

/** Open the close-up on a tile. Any other id closes it. */
export function showCloseup(id) {
  if (!tiles.has(id)) return closeup.close();
  choose(tiles.get(id));
  if (!closeup.open) {
    // All that lies outside an open dialog is veiled, and problems must not be.
    closeup.append($("#problems"));
    closeup.showModal();
  }
  fillCloseup();
}

/** Move by an arrow key, Home or End. Returns whether the key was one of them. */
export function move(key) {
  const all = [...tiles.values()];
  const index = all.indexOf(current);
  const inColumn = (others) => {
    const from = current.getBoundingClientRect();
    const top = others.find((tile) => tile.offsetTop !== current.offsetTop)?.offsetTop;
    const away = (tile) => Math.abs(tile.getBoundingClientRect().left - from.left);
    return others.filter((tile) => tile.offsetTop === top).sort((a, b) => away(a) - away(b))[0];
  };
  const sideways = { ArrowLeft: () => all[index - 1], ArrowRight: () => all[index + 1] };
  const others = {
    ArrowUp: () => inColumn(all.slice(Math.max(index - 200, 0), index).reverse()),
    ArrowDown: () => inColumn(all.slice(index + 1, index + 200)),
    Home: () => all[0],
    End: () => all.at(-1),
  };
  const onTile = document.activeElement === current;
  const target = sideways[key] ?? (onTile && others[key]);
  if (!current || !target) return false;
  const firstInSight = () => all.find((tile) => tile.getBoundingClientRect().top > $("#top").offsetHeight);
  visit(onTile || closeup.open ? target() : (firstInSight() ?? current));
  return true;
}

function fillCloseup() {
  const { id, name, note, faces, closeup: sides = faces, facts = [] } = current.item;
  const holder = $(".faces", closeup);
  if (differs(holder, id)) {
    setFaces(holder, []);
    $(".body", closeup).scrollTo(0, 0);
    gallery.dispatchEvent(new Event("closeup"));
  }
  $("#closeup-name").textContent = `${name} ${note}`;
  const [width, height] = extent(sides[0]);
  const body = $(".body", closeup);
  const beside = innerWidth > 900 && facts.length;
  const room = beside ? (body.offsetWidth - 350) / sides.length : body.offsetWidth - 56;
  // A page is never too small to read: it scrolls instead.
  const forPage = Math.max(Math.min(room / width, 1.8), 1.2) * Math.max(closeupZoom, 1);
  const forCard = Math.min(room / width, (body.offsetHeight - 44) / height, 4);
  holder.style.setProperty("--scale", facts.length ? forCard : forPage);
  setFaces(holder, sides);
  if (differs($("dl", closeup), facts)) {
    $("dl", closeup).replaceChildren(...facts.flatMap(([key, value]) => [make("dt", {}, key), make("dd", {}, value)]));
  }
  loadFaces();
}

gallery.addEventListener("click", ({ target }) => {
  if (target.closest(".tile")) showCloseup(target.closest(".tile").item.id);
});

closeup.addEventListener("click", ({ target }) => {
  const step = target.dataset.step;
  if (target === closeup || step === "0") closeup.close();
  else if (step) move(step === "1" ? "ArrowRight" : "ArrowLeft");
});

closeup.addEventListener("close", () => {
  if (closeup.open) return;
  closeup.before($("#problems"));
  differs($(".faces", closeup), null);
  gallery.dispatchEvent(new Event("closeup"));
  current?.focus({ preventScroll: true });
});
