// Dragging a card with a mouse or a finger, and holding a finger on one.

import { $ } from "./common.js";

const LEAST_PIXELS = 10;
const HOLD_MS = 550;

function targetAt(x, y) {
  const under = document.elementFromPoint(x, y);
  const nearest = under?.closest("#hand, .seat, #middle")?.querySelector(".zone.row, .zone.hand");
  return under?.closest(".row .card:not(.spot)") ?? under?.closest(".zone") ?? nearest;
}

/** `start` is called with the card, and gives what to call with the element on which it is dropped, or nothing. */
export function allowDragging(start) {
  $("#play").addEventListener("pointerdown", (down) => {
    const card = down.button === 0 && down.target.closest(".zone .card:not(.spot)");
    const drop = card && start(card);
    if (!drop) return;
    const [box, stop] = [card.getBoundingClientRect(), new AbortController()];
    let [ghost, target] = [null, null];
    const move = ({ clientX: x, clientY: y }) => {
      if (!ghost && Math.hypot(x - down.clientX, y - down.clientY) < LEAST_PIXELS) return;
      ghost ??= document.body.appendChild(Object.assign(card.cloneNode(true), { className: "card dragged", inert: true }));
      const [left, top] = [box.left + x - down.clientX, box.top + y - down.clientY];
      Object.assign(ghost.style, { left: `${left}px`, top: `${top}px`, width: `${box.width}px`, height: `${box.height}px` });
      target?.classList.remove("target");
      target = targetAt(x, y);
      if (target !== card) target?.classList.add("target");
    };
    const end = ({ type }) => {
      stop.abort();
      ghost?.remove();
      target?.classList.remove("target");
      if (ghost && target && target !== card && type === "pointerup") drop(target);
    };
    addEventListener("pointermove", move, { signal: stop.signal });
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, end, { signal: stop.signal });
  });
}

/** Call `held` with a card on which a finger rests. Not every phone makes that a right click. */
export function whenHeld(area, held) {
  area.addEventListener("pointerdown", (down) => {
    const card = down.pointerType === "touch" && down.target.closest(".card");
    if (!card) return;
    const stop = new AbortController();
    const timer = setTimeout(() => {
      stop.abort();
      // Lifting the finger must not click on what has opened under it.
      card.addEventListener("touchend", (event) => event.cancelable && event.preventDefault(), { once: true });
      held(card);
    }, HOLD_MS);
    const cancel = ({ type, clientX: x, clientY: y }) => {
      if (type === "pointermove" && Math.hypot(x - down.clientX, y - down.clientY) < LEAST_PIXELS) return;
      clearTimeout(timer);
      stop.abort();
    };
    for (const type of ["pointermove", "pointerup", "pointercancel"]) addEventListener(type, cancel, { signal: stop.signal });
  });
}
