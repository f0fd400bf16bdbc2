// Stepping through a log, forwards and back.

import { ask, make, plural } from "./common.js";
import { send } from "./connection.js";
import { button, field, showForm, toast } from "./dialogs.js";
import { showPrompt } from "./prompt.js";

/** The log's steps, lines and faults, and the step that is shown with its scene; null unless one is replayed. */
export let replay = null;
let redraw = null;
let wanted = 0;
let timer = null;

export const whenReplayChanges = (listener) => (redraw = listener);

/** Without a log's text, it is the game that has just ended, or the log that the command named. */
export async function startReplay(log = null) {
  const opened = await send("replay", { log });
  if (opened) await goTo(0, opened);
  return opened;
}

export function chooseLog() {
  const text = make("textarea", { rows: 8, required: true, spellcheck: false, wrap: "off" });
  const file = make("input", { type: "file" });
  file.onchange = async () => {
    const bytes = await file.files[0].arrayBuffer();
    const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[new Uint8Array(bytes.slice(0, 2))];
    try {
      text.value = new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(bytes);
    } catch {
      text.value = new TextDecoder("windows-1252").decode(bytes);
    }
  };
  showForm("Replay a log", "Replay", [field("A log's file", file), field("Or its text", text)], () => startReplay(text.value));
}

async function goTo(step, log = replay) {
  const mine = (wanted = Math.min(Math.max(step, 0), log.steps - 1));
  const frame = await ask(`replay/${log.number}/${mine}`).then((reply) => reply.json(), (error) => toast(error.message));
  if (!frame || mine !== wanted) return;
  replay = { ...log, ...frame, step: mine };
  if (mine === log.steps - 1) play(false);
  redraw();
}

export const stepReplay = (by) => goTo(wanted + by);

function play(on) {
  clearInterval(timer);
  timer = on ? setInterval(() => stepReplay(1), 900) : null;
}

function stop() {
  play(false);
  [replay, wanted] = [null, -1];
  redraw();
}

export function showReplayPrompt() {
  const { step, steps, faults, summary } = replay;
  const labelled = (sign, ariaLabel, action) => Object.assign(button(sign, action), { ariaLabel });
  const slider = make("input", { type: "range", min: 0, max: steps - 1, ariaLabel: "Step", oninput: ({ target }) => goTo(target.valueAsNumber) });
  showPrompt(
    step === steps - 1 ? summary : `Step ${step} of ${steps - 1}`,
    "",
    labelled("◀", "Back one step", () => stepReplay(-1)),
    slider,
    labelled("▶", "Forward one step", () => stepReplay(1)),
    button(timer ? "Pause" : "Play", () => (play(!timer), redraw())),
    faults.length > 0 && button(`Next of ${plural(faults.length, "fault")}`, () => goTo(faults.find((at) => at > step) ?? faults[0])),
    button("Close the replay", stop),
  );
  document.querySelector("#choices [type=range]").value = step;
}
