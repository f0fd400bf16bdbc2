// The menu and the rulebook.

import { $, documentTitle, make } from "./common.js";
import { send } from "./connection.js";
import { button, buttons, closeDialog, field, quiet, select, showDialog } from "./dialogs.js";
import { act } from "./free_actions.js";
import { newZoneDialog, resultDialog } from "./free_forms.js";
import { showInvitations } from "./invite.js";
import { chooseLog } from "./replay.js";

const PACES = [["step", "One step at each click"], ["slow", "Slow"], ["usual", "Usual"], ["fast", "Fast"], ["instant", "At once"]];
const KEYS = [
  ["← →", "Move among what you can play"],
  ["Enter", "Play it"],
  ["1 to 9", "Press that button"],
  ["Z", "Enlarge the card, as a right click does"],
  ["U, H, R", "Undo, hint, rulebook"],
  ["[ ]", "Look back, and forward"],
];

export function showRulebook({ documents }, number = 0) {
  if (!documents.length) return;
  const tab = (name, other) => button(documentTitle(name), () => showRulebook({ documents }, other), other === number ? "primary" : "");
  const frame = make("iframe", { src: `documents/${number}`, title: documents[number] });
  showDialog("rulebook", "The rules", documents.length > 1 && buttons(...documents.map(tab)), frame);
}

export function showMenu(state, newGame) {
  const { host, scene } = state;
  const isFree = scene?.free && state.seat !== null;
  const pace = select(PACES, state.pace, { onchange: () => send("pace", { pace: pace.value }) });
  const keys = KEYS.flatMap(([key, words]) => [make("dt", {}, key), make("dd", {}, words)]);
  showDialog(
    "menu",
    $("#title").textContent,
    isFree && button("End the game, and enter the result…", resultDialog),
    isFree && button("A new pile or row…", newZoneDialog),
    isFree && button("Gather all cards and shuffle", () => (closeDialog(), act({ do: "gather" }))),
    host && state.shared && scene && button("Links and QR codes…", () => showInvitations(scene.players)),
    host && button("New game…", () => (closeDialog(), newGame())),
    host && state.hasRules && button("Replay a log…", chooseLog),
    host && scene && !scene.free && field("The pace of bots, draws and dice", pace),
    host && state.log && quiet(`The game is saved after every step, in ${state.log}.`),
    make("dl", { className: "keys" }, ...keys),
  );
}
