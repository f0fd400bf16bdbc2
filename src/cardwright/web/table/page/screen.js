// Whose cards the host's screen shows, when several people share it.

import { watchSeat } from "./connection.js";
import { button } from "./dialogs.js";

const waitedHere = ({ local, scene }) => local.filter((seat) => scene.waiting.includes(seat));

/** The seat that this screen should show now, or null for what everyone may see. */
export function seatToShow(state) {
  const { local, seat, scene, shared, secrets } = state;
  if (!scene) return null;
  if (local.length === 1 && !shared) return local[0];
  const [waited, kept] = [waitedHere(state), local.includes(seat) ? seat : null];
  if (scene.free || !waited.length || waited.includes(seat)) return kept;
  return secrets || shared ? null : waited[0];
}

/** The seat that sits at the bottom. People who share a screen and have nothing to hide keep their places. */
export const nearSeat = ({ host, local, seat, secrets }) => (!host || secrets || local.length === 1 ? seat : null);

/** The words and buttons of the cover that lies between two people's hands; null if nobody here is to move. */
export function cover(state) {
  const seats = state.host && state.seat === null && (state.scene.free ? state.local : waitedHere(state));
  if (!seats?.length) return null;
  const names = seats.map((seat) => state.scene.players[seat].name);
  const show = (seat, index) => button(`I am ${names[index]}: show my cards`, () => watchSeat(seat), "primary");
  const here = state.shared ? `${names.join(" or ")} can take a seat here, or by a link.` : `Pass the screen to ${names.join(" or ")}.`;
  return [here, ...seats.map(show)];
}

/** While nobody here is to move, any of them may still look at their cards. */
export const lookButtons = ({ host, local, seat, secrets, scene }) =>
  host && seat === null && secrets ? local.map((own) => button(`I am ${scene.players[own].name}: show my cards`, () => watchSeat(own))) : [];

/** Whose move Undo takes back: at a shared screen, that of whoever moved there last. */
export function undoer({ host, lastMove, scene, seat, stamp, undo }) {
  return host && !scene.free ? lastMove : undo.possible ? { seat, stamp } : null;
}

export const coverButton = ({ host, local, seat, secrets, shared }) =>
  host && seat !== null && secrets && (local.length > 1 || shared) && button("Hide my cards", () => watchSeat(null));
