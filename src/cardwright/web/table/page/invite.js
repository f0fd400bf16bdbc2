// Each seat's link and QR code.

import { ask, make } from "./common.js";
import { send } from "./connection.js";
import { button, field, quiet, showDialog } from "./dialogs.js";

/** The start of every link. The host may put another network's address here, or a tunnel's. */
let base = sessionStorage.getItem("base") ?? "";

/** `seats` has each seat's name and bot. */
export async function seatLinks(seats) {
  const { bases, paths } = await (await ask("links")).json();
  const holder = make("div", { className: "links" });
  const draw = () => {
    const tiles = seats.map(({ name, bot }, seat) => {
      const href = `${(base || bases[0]).replace(/\/+$/, "")}${paths[seat]}`;
      const renew = async () => {
        paths[seat] = (await send("renew", { seat }))?.path ?? paths[seat];
        draw();
      };
      const code = make("img", { src: `qr.svg?${new URLSearchParams({ text: href })}`, alt: `The QR code of seat ${seat + 1}` });
      const link = make("a", { href: /^https?:/.test(href) ? href : "", target: "_blank", rel: "noreferrer" }, href);
      const again = Object.assign(button("New link", renew), { title: "The old link stops working, and the seat comes back to this screen." });
      return !bot && make("div", { className: "link" }, make("b", {}, name || `Seat ${seat + 1}`), code, link, again);
    });
    holder.replaceChildren(...tiles.filter(Boolean));
  };
  const address = make("input", { value: base || bases[0], type: "url" });
  address.onchange = () => {
    sessionStorage.setItem("base", (base = address.value.trim()));
    draw();
  };
  const others = bases.length > 1 && quiet(`This computer's other addresses: ${bases.slice(1).join(", ")}`);
  const more = make("details", {}, make("summary", {}, "If a link does not open"), field("The address that friends use", address), others);
  draw();
  return [quiet("Each player scans their own code, on the same Wi-Fi. Whoever has a link sees that seat's cards."), holder, more];
}

export const showInvitations = async (players) => showDialog("invite", "Take a seat", ...(await seatLinks(players)));
