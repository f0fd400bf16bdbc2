// Joins the server's state, the options in the top bar and the keys to the parts that draw.

import { $, $$, ask, capital, differs, make } from "./common.js";
import { showDownloads } from "./downloads.js";
import { facesInSight, retryFaces } from "./faces.js";
import { keepingPlace, move, showGroups, visitCard } from "./gallery.js";
import { showProblems, showStatus, togglePanel } from "./problems.js";
import { showReferee } from "./referee.js";
import { VIEWS } from "./views.js";

const DEFAULTS = { view: "cards", search: "", deck: "", type: "", where: "", side: "front", guides: "", zoom: "90" };
// The options live in the address, and the scrolling in the history, so a reload keeps both.
const options = { ...DEFAULTS, ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) };
if (!Object.hasOwn(VIEWS, options.view)) options.view = DEFAULTS.view;
if (!["front", "back", "both"].includes(options.side)) options.side = DEFAULTS.side;
if (!(options.zoom >= 40 && options.zoom <= 250)) options.zoom = DEFAULTS.zoom;
const scrolled = history.state ?? {};
history.scrollRestoration = "manual";

let state = null;
let chosen = null;
let shownView = null;
let stream = null;
let watched = null;
let timer;

function fillSelect(select, choices, value) {
  if (differs(select, choices)) {
    select.replaceChildren(...choices.map(([value, text]) => make("option", { value }, text)));
  }
  select.value = value;
}

function fillFilter(name, all, choices) {
  if (state.complete && !state.stale && !choices.some(([value]) => value === options[name])) options[name] = "";
  fillSelect($(`[name=${name}]`), [["", all], ...choices], options[name]);
  $(`[name=${name}]`).hidden = choices.length < 2 && !options[name];
}

function drawControls() {
  for (const part of $$("[data-views]")) part.hidden = !part.dataset.views.includes(options.view);
  for (const input of $$("#top input")) {
    if (input.type === "radio") input.checked = input.value === options[input.name];
    else if (input.type === "checkbox") input.checked = Boolean(options[input.name]);
    else if (input.value !== options[input.name]) input.value = options[input.name];
  }
  const types = [...new Set(state.cards.map((card) => card.type))].filter(Boolean);
  fillFilter("deck", "All decks", state.decks.map((deck) => [deck.name, deck.title]));
  fillFilter("type", "All types", types.map((type) => [type, capital(type)]));
  fillSelect($("#paper"), state.papers.map((paper) => [paper, capital(paper)]), state.paper);
  $("#backs").value = state.backs;
  document.documentElement.style.scrollPaddingTop = `${$("#top").offsetHeight + 16}px`;
}

function draw(edited = false) {
  if (!state) return;
  const view = VIEWS[options.view];
  const switched = shownView !== options.view;
  keepingPlace(() => {
    drawControls();
    const count = showGroups(view.groups(state, options, chosen), (view.scale * options.zoom) / 100, edited);
    const reading = state.complete ? "Nothing can be shown until the problems are mended." : "Reading the game…";
    $("#empty").hidden = count > 0 || !view.empty;
    $("#empty").textContent = state.complete && state.cards.length ? view.empty : reading;
  });
  if (switched && state.cards.length) {
    shownView = options.view;
    scrollTo(0, scrolled[options.view] ?? 0);
  }
  settleSoon();
}

/** Once the page is still, remember it, and tell the server which cards to redraw first after an edit. */
function settleSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    const changed = Object.entries(options).filter(([name, value]) => value !== DEFAULTS[name]);
    history.replaceState(scrolled, "", changed.length ? `#${new URLSearchParams(changed)}` : location.pathname);
    const cards = facesInSight().map((face) => face.closest(".tile")?.item.label).filter(Boolean);
    if (watched !== cards.join()) ask("/watch", { cards }).catch(() => {});
    watched = cards.join();
  }, 150);
}

async function applyWhere() {
  const condition = options.where.trim();
  let [labels, complaint] = [null, ""];
  try {
    if (condition) labels = new Set(await (await ask(`/where?${new URLSearchParams({ condition })}`)).json());
  } catch (error) {
    [labels, complaint] = [chosen, capital(error.message.replace("--where: ", ""))];
  }
  if (condition !== options.where.trim()) return;
  chosen = labels;
  $("[name=where]").ariaInvalid = Boolean(complaint);
  $("#notice").textContent = complaint;
  draw();
}

function set(changes) {
  Object.assign(options, changes);
  if ("where" in changes) applyWhere();
  if ("view" in changes && state) showReferee(state);
  draw();
}

function showCard(label) {
  chosen = null;
  set({ view: "cards", search: "", deck: "", type: "", where: "" });
  visitCard(label);
}

function receive(news) {
  state = news;
  document.title = `${state.errors ? "⚠ " : ""}${state.title} · cardwright`;
  $("#title").textContent = state.title;
  $("#title").title = state.file;
  $("#top").style.borderTopColor = state.color;
  $("#notes").replaceChildren(...state.notes.map((note) => make("p", {}, note)));
  retryFaces();
  draw(true);
  showProblems(state, showCard);
  showDownloads(state);
  if (options.view === "referee") showReferee(state);
  if (options.where) applyWhere();
}

/** A browser allows few connections to one server, so a hidden tab gives up its own. */
function listen() {
  stream?.close();
  if (document.hidden && state) return;
  stream = new EventSource("/events");
  // A server that has just started does not know what is on the screen.
  stream.onopen = () => (watched = null);
  stream.onmessage = ({ data }) => receive(JSON.parse(data));
  stream.onerror = () => showStatus("Stopped", "gone");
}

function zoom(step) {
  const slider = $("[name=zoom]");
  slider.stepUp(step);
  set({ zoom: slider.value });
}

const KEYS = {
  ...Object.fromEntries(Object.keys(VIEWS).map((view, index) => [index + 1, () => set({ view })])),
  "/": () => {
    set({ view: "cards" });
    $("[name=search]").select();
  },
  f: () => set({ side: options.side === "front" ? "back" : "front" }),
  g: () => set({ guides: options.guides ? "" : "on" }),
  p: () => togglePanel(),
  "+": () => zoom(2),
  "=": () => zoom(2),
  "-": () => zoom(-2),
};

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const typing = target.matches("textarea, select, [type=search]");
  if (key === "Escape") {
    if ($("#downloads").open) $("#downloads").open = false;
    else if (typing) target.blur();
    else if (!$("#closeup").open) togglePanel(false);
  } else if (!typing && Object.hasOwn(KEYS, key.toLowerCase())) {
    event.preventDefault();
    KEYS[key.toLowerCase()]();
  } else if (!typing && !target.matches("input") && move(key)) {
    event.preventDefault();
  }
});

$("#top").addEventListener("input", ({ target }) => {
  if (target.name) set({ [target.name]: target.type === "checkbox" && !target.checked ? "" : target.value });
  else ask("/sheets", { paper: $("#paper").value, backs: $("#backs").value }).catch(() => draw());
});

$("#more").addEventListener("click", ({ target }) => {
  target.ariaExpanded = $("#top").classList.toggle("unfolded");
});

addEventListener("scroll", () => {
  if (shownView) scrolled[shownView] = scrollY;
  settleSoon();
});
addEventListener("resize", () => draw());
document.addEventListener("visibilitychange", listen);
listen();
