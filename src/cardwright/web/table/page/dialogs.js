// The one dialog, short messages, and the controls that go in forms.

import { $, capital, make } from "./common.js";

const dialog = $("#dialog");
let timer;

/** `kind` names what is shown, for the style sheet and for `openDialog`. */
export function showDialog(kind, title, ...parts) {
  dialog.className = kind;
  $("#dialog-title").textContent = title;
  $(".body", dialog).replaceChildren(...parts.filter(Boolean));
  if (!dialog.open) dialog.showModal();
  $(".body :is(input:not([readonly]), button:not(.card), a)", dialog)?.focus({ preventScroll: true });
  // All that lies outside an open dialog is veiled.
  dialog.append($("#toast"));
}

export const openDialog = () => (dialog.open ? dialog.className : null);
export const closeDialog = () => dialog.close();

export function toast(words) {
  Object.assign($("#toast"), { textContent: capital(words), hidden: false });
  clearTimeout(timer);
  timer = setTimeout(hideToast, 2500 + 45 * words.length);
}

export const hideToast = () => ($("#toast").hidden = true);

export const button = (words, onclick, className = "") => make("button", { type: "button", onclick, className }, words);
export const buttons = (...all) => make("div", { className: "buttons" }, ...all);
export const field = (words, control) => make("label", { className: "field" }, make("span", {}, words), control);
export const quiet = (words) => make("p", { className: "quiet" }, words);

export function select(choices, value, properties = {}) {
  const element = make("select", properties, ...choices.map(([value, text]) => make("option", { value }, text)));
  if (choices.some(([known]) => String(known) === String(value))) element.value = value;
  return element;
}

/** A dialog with a form. It closes unless `submit` gives null, as a refused request does. */
export function showForm(title, verb, parts, submit) {
  const onsubmit = async (event) => {
    event.preventDefault();
    if ((await submit()) !== null) closeDialog();
  };
  showDialog("form", title, make("form", { onsubmit }, ...parts, make("button", { className: "primary" }, verb)));
}

dialog.addEventListener("mousedown", ({ target }) => target === dialog && closeDialog());
$("header button", dialog).addEventListener("click", closeDialog);
dialog.addEventListener("close", () => dialog.open || dialog.before($("#toast")));
