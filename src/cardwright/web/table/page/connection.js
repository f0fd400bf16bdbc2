// The line to the server: what this screen may see comes down it, and moves go up.

import { ask } from "./common.js";
import { toast } from "./dialogs.js";

const QUIET_MS = 25_000;
let socket = null;
let timer;
let lines = [];
let listener = null;
let seat = null;

/** `receive` gets each state, and null whenever the line is lost. */
export function connect(receive) {
  listener = receive;
  open();
}

/** The host's screen asks for the view of one seat, or with null for what all can see. */
export function watchSeat(wanted) {
  if (seat === wanted) return;
  seat = wanted;
  open();
}

export const watchedSeat = () => seat;

function open() {
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  const address = new URL(seat === null ? "live" : `live?seat=${seat}`, location.href);
  address.protocol = address.protocol.replace("http", "ws");
  socket = new WebSocket(address);
  socket.onmessage = ({ data }) => {
    expectWithin(QUIET_MS);
    const state = JSON.parse(data);
    if (state.idle) return;
    // Only the lines that are new are sent.
    lines = [...lines.slice(0, state.kept), ...state.lines];
    listener({ ...state, lines });
  };
  socket.onclose = async () => {
    expectWithin(700);
    const gone = await fetch("icon.svg").then(({ status }) => status === 404, () => false);
    if (socket.readyState !== WebSocket.OPEN) listener(null, gone);
  };
  expectWithin(QUIET_MS);
}

/** A line that has gone dead does not always say so. */
function expectWithin(time) {
  clearTimeout(timer);
  timer = setTimeout(open, time);
}

/** Post to the table. A refusal is shown, and gives null. */
export async function send(path, body = {}) {
  try {
    return await (await ask(path, body)).json();
  } catch (error) {
    toast(error.message);
    return null;
  }
}

// A phone that wakes may have missed moves.
document.addEventListener("visibilitychange", () => document.hidden || !listener || open());
addEventListener("online", () => listener && open());
