// The line above the hand that says what is wanted, and its buttons.

import { $, $$, capital, differs } from "./common.js";

const choices = $("#choices");

/** `tone` is "asking", "over" or nothing. Buttons that read the same stay, and keep the focus. */
export function showPrompt(words, tone, ...controls) {
  const wanted = controls.filter(Boolean);
  $("#prompt").className = tone;
  if (differs($("#prompt p"), words)) $("#prompt p").textContent = capital(words);
  if (!differs(choices, wanted.map((control) => control.outerHTML))) {
    const all = wanted.flatMap((control) => [control, ...$$("*", control)]);
    $$("*", choices).forEach((old, index) => Object.assign(old, { onclick: all[index].onclick, option: all[index].option }));
    return;
  }
  const focused = choices.contains(document.activeElement) && document.activeElement.textContent;
  choices.replaceChildren(...wanted);
  wanted.find((control) => control.textContent === focused)?.focus();
}
