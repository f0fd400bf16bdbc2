// Joins the server's state, the clicks and the keys to the parts that draw.

import { browse, enlarge, magnify } from "./cards.js";
import { $, $$, capital, differs, plural } from "./common.js";
import { connect, send, watchedSeat, watchSeat } from "./connection.js";
import { button, closeDialog, openDialog, quiet } from "./dialogs.js";
import { allowDragging, whenHeld } from "./dragging.js";
import { clickFree, doubleClickFree, dragFree, showFree } from "./free.js";
import { follow } from "./free_actions.js";
import { countersDialog, resultDialog } from "./free_forms.js";
import { drawHistory, toggleHistory } from "./history.js";
import { showInvitations } from "./invite.js";
import { showFan, showLobby, showWaiting } from "./lobby.js";
import { showMenu, showRulebook } from "./menu.js";
import { moving } from "./motion.js";
import { askHint, clickOffered, enlargeOffered, reasonFor, showOffer } from "./offers.js";
import { showPrompt } from "./prompt.js";
import { replay, showReplayPrompt, startReplay, stepReplay, whenReplayChanges } from "./replay.js";
import { drawScene, faceOf, fitCards } from "./scene.js";
import { cover, coverButton, lookButtons, nearSeat, seatToShow, undoer } from "./screen.js";

const MOST_EARLIER = 200;
let state = null;
/** This seat's earlier states, and how many steps its player is looking back. */
let earlier = [];
let back = 0;
let drawn = null;
let inLobby = false;
let byTouch = false;
let byKeys = false;
let pointedAt = null;

const isLive = () => Boolean(state?.scene) && !replay && !back;
const isFree = () => isLive() && state.scene.free && state.seat !== null && !state.scene.ending && !state.undo.asked;
const names = (seats) => new Intl.ListFormat("en").format(seats.map((seat) => state.scene.players[seat].name));

function openLobby() {
  inLobby = true;
  showLobby(state, () => {
    inLobby = false;
    draw();
  });
  draw();
}

function undoPrompt({ by, waiting }) {
  const mine = waiting.filter((seat) => (state.host ? state.local.includes(seat) : seat === state.seat));
  const answer = async (agrees) => {
    for (const seat of agrees ? mine : [mine[0] ?? by]) await send("consent", { seat, asking: state.undo.asked.number, agrees });
  };
  const words = `${names([by])} asks to take back a move, though something has been seen since.`;
  if (mine.length) return [words, "asking", button(`${names(mine)}: agree`, () => answer(true), "primary"), button("Refuse", () => answer(false))];
  return [`${words} Waiting for ${names(waiting)}.`, "", (state.host || by === state.seat) && button("Never mind", () => answer(false))];
}

function idlePrompt() {
  const { scene, host } = state;
  if (state.undo.asked) return undoPrompt(state.undo.asked);
  if (scene.ending) {
    const amend = scene.free && state.seat !== null && button("Change the result", () => (follow(state), resultDialog()));
    const again = host && [button("New game", openLobby, "primary"), !scene.free && button("Replay", () => startReplay())];
    return [scene.ending.text, "over", ...(again || []), amend];
  }
  const covered = cover(state);
  if (covered) return [covered[0], "asking", ...covered.slice(1)];
  const next = state.paused && button("Next step", () => send("step"), "primary");
  return [scene.waiting.length ? `Waiting for ${names(scene.waiting)}.` : "", "", next, ...lookButtons(state)];
}

function drawPrompt() {
  const playing = isLive() && !state.scene.free && !state.undo.asked;
  const isAsked = showOffer(playing ? state : null);
  if (state.scene?.free || !playing) showFree(isFree() ? state : null, isFree() && coverButton(state));
  if (replay) showReplayPrompt();
  else if (back) showPrompt(`Looking back ${plural(back, "step")}.`, "", button("Back to now", () => lookBack(-back), "primary"));
  else if (!isAsked && !isFree()) showPrompt(...idlePrompt());
  if (byKeys && document.activeElement === document.body) targets()[0]?.focus({ preventScroll: true });
  return isAsked;
}

function draw() {
  const shown = replay ? { ...replay, lines: replay.lines.slice(0, replay.told) } : back ? earlier.at(-back) : state;
  const isPlaying = Boolean(replay) || (!inLobby && Boolean(shown.scene));
  [$("#lobby").hidden, $("#play").hidden] = [isPlaying, !isPlaying];
  $("#show-rulebook").hidden = !state.documents.length;
  $("#show-menu").hidden = !isPlaying;
  $("#undo").hidden = !isPlaying || Boolean(replay) || (state.seat === null && !state.local?.length);
  $("#hint").hidden = $("#undo").hidden || state.scene.free;
  if (!isPlaying) return;
  const near = replay ? null : nearSeat(state);
  const isSame = drawn?.game === (shown.number ?? shown.game) && drawn.near === near;
  document.body.classList.toggle("free", Boolean(shown.scene.free));
  document.body.classList.toggle("earlier", back > 0);
  $("#play").style.setProperty("--room", innerHeight);
  let isAsked = false;
  moving(isSame && drawn.scene, shown.scene, () => {
    drawScene(shown.scene, near);
    isAsked = drawPrompt();
    fitCards(!isSame);
    if (isAsked && !$("#hand .playable")) $("#felt .playable")?.scrollIntoView({ block: "nearest" });
  });
  if (!isSame) magnify(null);
  drawn = { game: shown.number ?? shown.game, near, scene: shown.scene };
  drawHistory(shown.lines);
  $("#undo").disabled = !isLive() || !undoer(state);
  $("#hint").disabled = !isAsked;
  $("#earlier").disabled = !replay && back >= earlier.length;
  $("#later").disabled = !replay && !back;
  document.title = `${isAsked ? "● " : ""}${state.title} · cardwright`;
}

function showBanner(words) {
  if (differs($("#banner"), words)) Object.assign($("#banner"), { textContent: words, hidden: !words });
}

function receive(news, gone) {
  document.body.classList.toggle("lost", !news);
  if (!news) return showBanner(gone ? "This link no longer has a seat. Ask the host for a new one." : "The table is out of reach. The game is saved, and carries on when it is back.");
  if (news.host) {
    watchSeat(seatToShow(news));
    if (watchedSeat() !== news.seat) return;
  }
  const before = state;
  const isSameSeat = before?.game === news.game && (before.seat === news.seat || !news.secrets);
  // Nothing of one person's hand may be left for the next.
  if (!isSameSeat) [earlier, back] = [[], 0];
  if (!isSameSeat && !["invite", "rulebook"].includes(openDialog())) closeDialog();
  if (isSameSeat && before.scene && before.lines.at(-1) !== news.lines.at(-1)) {
    earlier = [...earlier.slice(1 - MOST_EARLIER), before];
    back = back && Math.min(back + 1, earlier.length);
  }
  state = news;
  showBanner(capital(state.notice ?? ""));
  $("#title").textContent = document.title = state.title;
  document.documentElement.style.setProperty("--game", state.color);
  if (state.scene && before && before.game !== state.game) inLobby = false;
  if (!state.scene && !state.host) showWaiting(state);
  else if (!state.scene && !inLobby) openLobby();
  else if (differs($("#lobby"), state.samples)) showFan(state.samples);
  if (!before && state.replays) startReplay();
  const isFresh = !before && state.scene && state.local?.length === state.scene.players.filter(({ bot }) => !bot).length;
  if (openDialog() === "invite" && before.local.length && !state.local.length) closeDialog();
  if (isFresh && state.shared && !state.scene.ending) showInvitations(state.scene.players);
  draw();
}

function lookBack(steps) {
  if (replay) return stepReplay(-steps);
  back = Math.min(Math.max(back + steps, 0), earlier.length);
  toggleHistory(false);
  draw();
}

function look(card) {
  const { scene } = drawn;
  const zone = scene.zones.find((zone) => zone.id === card.zone);
  const known = card.closest(".pile, .fanned") ? zone.cards.filter((copy) => copy.card !== null).toReversed() : [];
  if (known.length < (card.key === null ? 1 : 2)) return card.key !== null && enlargeOffered(card);
  const faces = known.map((copy) => faceOf(scene, zone, copy));
  const unseen = zone.count > known.length && quiet(`And ${zone.count - known.length} that you have not seen.`);
  const list = () => browse("browse", capital(zone.name), faces, (index) => enlarge(faces[index], null, button("Back", list)), unseen);
  list();
}

function click({ target }) {
  const card = target.closest(".card");
  if (isFree() && target.matches(".score")) countersDialog(target.seat);
  else if (isFree()) clickFree(card ?? target.closest(".zone-name"), byTouch);
  else if (!clickOffered(card, byTouch) && card) look(card);
}

/** What the arrow keys move among. */
const targets = () => $$(`${isFree() ? ":is(#felt, #hand) .card" : "#hand .card, #felt .playable"}, #choices :is(button, select)`).sort(
  (a, b) => b.matches(".playable, .primary") - a.matches(".playable, .primary"),
);

function moveFocus(by) {
  if (replay) return stepReplay(by);
  const all = targets();
  all.at((Math.max(all.indexOf(document.activeElement), by > 0 ? -1 : 0) + by) % all.length)?.focus();
}

const press = (control) => control && !control.hidden && control.click();
const KEYS = {
  ...Object.fromEntries([..."123456789"].map((digit) => [digit, () => press($$("#choices button")[digit - 1])])),
  arrowleft: () => moveFocus(-1),
  arrowright: () => moveFocus(1),
  escape: () => (toggleHistory(false), click({ target: $("#felt") })),
  z: () => pointedAt?.isConnected && look(pointedAt),
  u: () => press($("#undo")),
  h: () => press($("#hint")),
  r: () => press($("#show-rulebook")),
  l: () => toggleHistory(),
  "[": () => lookBack(1),
  "]": () => lookBack(-1),
};

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  [byKeys, byTouch] = [true, false];
  if (event.ctrlKey || event.metaKey || $("#play").hidden || openDialog() || event.target.matches("input, select")) return;
  if (!Object.hasOwn(KEYS, key)) return;
  event.preventDefault();
  KEYS[key]();
});
document.addEventListener("pointerdown", ({ pointerType }) => ([byKeys, byTouch] = [false, pointerType === "touch"]));

for (const area of $$("#felt, #hand")) {
  area.addEventListener("click", click);
  area.addEventListener("dblclick", ({ target }) => isFree() && target.closest(".card") && doubleClickFree(target.closest(".card")));
  area.addEventListener("contextmenu", (event) => {
    if (!event.target.closest(".card")) return;
    event.preventDefault();
    look(event.target.closest(".card"));
  });
  whenHeld(area, look);
  for (const type of ["pointerover", "focusin"]) {
    area.addEventListener(type, ({ target }) => {
      pointedAt = target.closest(".card") ?? pointedAt;
      if (pointedAt?.isConnected && pointedAt.key !== null) magnify(pointedAt.face, reasonFor(pointedAt));
    });
  }
}

$("#undo").addEventListener("click", () => send("undo", undoer(state)));
$("#banner").addEventListener("click", ({ target }) => (target.hidden = true));
$("#hint").addEventListener("click", askHint);
$("#show-rulebook").addEventListener("click", () => showRulebook(state));
$("#show-menu").addEventListener("click", () => showMenu(state, openLobby));
$("#earlier").addEventListener("click", () => lookBack(1));
$("#later").addEventListener("click", () => lookBack(-1));
addEventListener("resize", () => {
  drawn = null;
  if (state) draw();
});
allowDragging((card) => isFree() && dragFree(card));
whenReplayChanges(draw);
connect(receive);
