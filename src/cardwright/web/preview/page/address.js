// The options live in the address and the place on the page in the history, so a reload or Back returns to both.

const DEFAULTS = {
  view: "cards",
  search: "",
  deck: "",
  type: "",
  where: "",
  side: "front",
  guides: "",
  zoom: "100",
  paper: "",
  backs: "",
  closeup: "",
};

history.scrollRestoration = "manual";

/** The options in the address. Those that are missing or cannot be right have their defaults. */
export function readAddress(views) {
  const given = new URLSearchParams(location.hash.slice(1));
  const options = Object.fromEntries(Object.entries(DEFAULTS).map(([name, usual]) => [name, given.get(name) ?? usual]));
  if (!views.includes(options.view)) options.view = DEFAULTS.view;
  if (!["front", "back", "both"].includes(options.side)) options.side = DEFAULTS.side;
  if (!(options.zoom >= 40 && options.zoom <= 300)) options.zoom = DEFAULTS.zoom;
  return options;
}

/** With `isNew`, Back returns to the address that this one follows. */
export function writeAddress(options, places, isNew = false) {
  const changed = Object.entries(options).filter(([name, value]) => value !== DEFAULTS[name]);
  const address = changed.length ? `#${new URLSearchParams(changed)}` : location.pathname;
  try {
    history[isNew ? "pushState" : "replaceState"](places, "", address);
  } catch {
    // Safari refuses many changes in quick succession. The next one will do.
  }
}
