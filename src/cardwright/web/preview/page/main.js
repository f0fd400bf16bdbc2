// Joins the server's state, the options in the top bar and the keys to the parts that draw.

import { readAddress, writeAddress } from "./address.js";
import { $, $$, ask, capital, differs, make } from "./common.js";
import { showDownloads } from "./downloads.js";
import { facesInSight, retryFaces } from "./faces.js";
import { closeupId, move, place, returnTo, showCloseup, showGroups, visitCard } from "./gallery.js";
import { showProblems, showStatus, togglePanel } from "./problems.js";
import { showReferee } from "./referee.js";
import { VIEWS } from "./views.js";

let options = readAddress(Object.keys(VIEWS));
/** For each view, where its reader was. */
let places = history.state ?? {};
/** Whether the page has yet to return to the view's place and close-up. */
let returning = true;
/** What is drawn: the server's state, and the labels that the Where box picks from it. */
let state = null;
let chosen = null;
/** The newest state, which is drawn once the Where box has been asked about it. */
let latest = null;
let asked = 0;
/** The paper and backs that were asked for, until the server's state has them. */
let wantedSheets = null;
let sheetsSent = Promise.resolve();
let stopped = false;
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
  const { paper, backs } = wantedSheets ?? state;
  fillSelect($("#paper"), state.papers.map((name) => [name, capital(name)]), paper);
  $("#backs").value = backs;
  document.body.classList.toggle("playing", options.view === "play");
  if (options.view === "play" && !$("#table").src) $("#table").src = "table/";
}

function whyEmpty(view) {
  if (!state.complete) return "Reading the game…";
  if (state.cards.length) return view.empty;
  return state.errors ? "Nothing can be shown until the problems are mended." : "No card matches. Loosen --where, --only or --deck.";
}

function draw(edited = false) {
  if (!state) return;
  const [view, before] = [VIEWS[options.view], place()];
  drawControls();
  const count = showGroups(view.groups(state, options, chosen), view.scale, options.zoom / 100, edited);
  $("#empty").hidden = count > 0 || !view.empty;
  $("#empty").textContent = whyEmpty(view);
  if (!returning) returnTo(before);
  else if (count || state.complete) {
    if (!returnTo(places[options.view] ?? [])) scrollTo(0, 0);
    showCloseup(options.closeup);
    returning = false;
  }
  settleSoon();
}

function remember() {
  if (!returning) [places[options.view], options.closeup] = [place(), closeupId()];
  writeAddress(options, places);
}

/** Once the page is still, remember it, and tell the server which cards to redraw first after an edit. */
function settleSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    remember();
    const cards = facesInSight().map((face) => face.closest(".tile")?.item.label).filter(Boolean);
    if (watched !== cards.join() && !stopped) ask("/watch", { cards }).catch(() => {});
    watched = cards.join();
  }, 150);
}

async function askWhere(condition) {
  try {
    const { labels, doubts } = await (await ask(`/filter?${new URLSearchParams({ condition })}`)).json();
    return { labels: new Set(labels), notice: doubts.map(capital).join(" ") };
  } catch (error) {
    return { labels: chosen, notice: capital(error.message.replace("--where: ", "")), failed: true };
  }
}

/** Draw the newest state together with the cards that the Where box picks, so that the two always agree. */
async function update() {
  if (!latest) return;
  const [mine, news, condition] = [++asked, latest, options.where.trim()];
  const { labels = null, notice = "", failed = false } = condition ? await askWhere(condition) : {};
  if (mine !== asked) return;
  const known = new Set(news.cards.map((card) => card.label));
  // An answer about cards that are not here yet means that a newer state is on its way.
  if (!failed && labels && !news.kept && [...labels].some((label) => !known.has(label))) return;
  const edited = news !== state;
  [state, chosen] = [news, condition && news.kept ? chosen : labels];
  $("[name=where]").ariaInvalid = failed;
  Object.assign($("#notice"), { textContent: notice, className: failed ? "" : "warning" });
  if (edited) retryFaces();
  draw(edited);
  if (edited) drawGame();
}

function drawGame() {
  document.title = `${state.errors ? "⚠ " : ""}${state.title} · cardwright`;
  $("#title").textContent = state.title;
  $("#title").title = state.file;
  $("#top").style.borderTopColor = state.color;
  $("#notes").replaceChildren(...state.notes.map((note) => make("p", {}, note)));
  showProblems(state, showCard);
  showDownloads(state);
  if (options.view === "referee") showReferee(state);
}

function set(changes) {
  const switches = changes.view && changes.view !== options.view;
  if (switches) remember();
  Object.assign(options, changes, switches && { closeup: "" });
  returning ||= Boolean(switches);
  writeAddress(options, places, Boolean(switches));
  if ("paper" in changes || "backs" in changes) sendSheets();
  if ("where" in changes) update();
  if (switches && state) showReferee(state);
  draw();
}

/** Choices are sent one after another, so that the last one stands. */
function sendSheets() {
  if (!latest || !(options.paper || options.backs)) return;
  const wanted = (wantedSheets = { paper: options.paper || latest.paper, backs: options.backs || latest.backs });
  sheetsSent = sheetsSent
    .then(async () => Object.assign(wanted, await (await ask("/sheets", wanted)).json()))
    .catch(() => {
      if (wanted !== wantedSheets || stopped) return;
      [wantedSheets, options.paper, options.backs] = [null, "", ""];
      draw();
    });
}

function showCard(label) {
  set({ view: "cards", search: "", deck: "", type: "", where: "" });
  visitCard(label, () => togglePanel(false));
}

function showStopped(now) {
  const before = place();
  stopped = now;
  $("#stopped").hidden = !stopped;
  document.body.classList.toggle("stopped", stopped);
  if (stopped) showStatus("Stopped", "error");
  returnTo(before);
}

function receive(news) {
  const isFirst = !latest || stopped;
  // A server that has just started again has nothing to show yet. The old view stays until it has.
  if (stopped && !news.complete) return;
  const { cards, decks, sheets, documents } = state ?? news;
  const kept = news.errors && !news.game && cards.length && { cards, decks, sheets, documents, stale: true, kept: true };
  latest = { ...news, ...kept };
  if (stopped) showStopped(false);
  const has = ({ paper, backs }) => (paper || news.paper) === news.paper && (backs || news.backs) === news.backs;
  if (isFirst && !has(options)) sendSheets();
  else if (isFirst || (wantedSheets && has(wantedSheets))) wantedSheets = null;
  // Another tab has chosen, and all tabs share the choice.
  else if (!wantedSheets && !has(options)) [options.paper, options.backs] = [news.paper, news.backs];
  update();
}

/** A browser allows few connections to one server, so a hidden tab gives up its own. */
function listen() {
  stream?.close();
  if (document.hidden && state) return;
  stream = new EventSource("/events");
  // A server that has just started does not know what is on the screen.
  stream.onopen = () => (watched = null);
  stream.onmessage = ({ data }) => receive(JSON.parse(data));
  stream.onerror = () => showStopped(true);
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
    // A browser would empty a search box, and not say so.
    if (typing) event.preventDefault();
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
  set({ [target.name]: target.type === "checkbox" && !target.checked ? "" : target.value });
});

$("#more").addEventListener("click", ({ target }) => {
  target.ariaExpanded = $("#top").classList.toggle("unfolded");
});

$("#gallery").addEventListener("closeup", remember);

addEventListener("popstate", () => {
  [options, places, returning] = [readAddress(Object.keys(VIEWS)), history.state ?? {}, true];
  sendSheets();
  update();
  if (state) showReferee(state);
});
addEventListener("scroll", settleSoon);
addEventListener("resize", () => draw());
document.addEventListener("visibilitychange", listen);
listen();
