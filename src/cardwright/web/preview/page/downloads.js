// The menu of PDFs.

import { $, ask, capital, differs, documentTitle, make } from "./common.js";
import { problemItem } from "./problems.js";

const menu = $("#downloads");
const failure = make("ul", { role: "alert" });

/** Fetched rather than followed, so that a game with errors says why instead of saving nothing. */
async function download(event) {
  event.preventDefault();
  const link = event.currentTarget;
  failure.replaceChildren();
  link.ariaBusy = true;
  try {
    const response = await ask(link.href);
    const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
    const href = URL.createObjectURL(await response.blob());
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch ({ problems }) {
    failure.append(make("li", {}, "There is no PDF until this is mended:"), problemItem(problems[0]));
  }
  link.ariaBusy = false;
}

export function showDownloads(state) {
  const names = ["Card sheets", ...state.documents.map(({ name }) => documentTitle(name))];
  if (!state.errors) failure.replaceChildren();
  if (!differs(menu, [names, state.papers, state.backs])) return;
  const link = (name, number, paper) => {
    const href = `/pdf/${number}?paper=${encodeURIComponent(paper)}&backs=${state.backs}`;
    return make("a", { href, onclick: download, ariaLabel: `${name} for ${capital(paper)}` }, capital(paper));
  };
  const rows = names.map((name, number) =>
    make("p", { className: "file" }, make("span", {}, name), ...state.papers.map((paper) => link(name, number, paper))),
  );
  const backs = $(`#backs [value="${state.backs}"]`).textContent.toLowerCase();
  const note = make("p", { id: "files-note" }, `Choose the paper. Backs: ${backs}. The Sheets view changes the backs.`);
  $("#files").replaceChildren(note, ...rows, failure);
}

document.addEventListener("click", ({ target }) => {
  if (!menu.contains(target)) menu.open = false;
});
