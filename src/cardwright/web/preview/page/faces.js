// Pictures of faces and pages. Only those in sight are fetched, and the old one stays until the new one is here.

import { $, corners, differs, make, polygon } from "./common.js";

const AT_ONCE = 3;
const inSight = new Set();
let loading = 0;

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) inSight[isIntersecting ? "add" : "delete"](target);
    loadFaces();
  },
  { rootMargin: "300px" },
);

export function newFace() {
  const face = make("span", { className: "face" }, make("img", { alt: "", draggable: false }));
  observer.observe(face);
  return face;
}

export function dropFace(face) {
  observer.unobserve(face);
  inSight.delete(face);
}

/** The close-up first, then the screen, then its surroundings. */
export function facesInSight() {
  const seen = [...inSight].map((face) => ({ face, box: face.getBoundingClientRect() }));
  const rank = ({ face, box }) => (face.closest("dialog") ? 0 : box.bottom > 0 && box.top < innerHeight ? 1 : 2);
  seen.sort((a, b) => rank(a) - rank(b) || a.box.top - b.box.top || a.box.left - b.box.left);
  return seen.filter(({ box }) => box.width).map(({ face }) => face);
}

/** With guides, a face shows its bleed too. */
export const extent = ({ size, guides }) => size.map((side) => side + (guides ? 2 * guides.bleed : 0));

/** `guides` is the bleed and the safe margin, or false. The CSS variable --scale gives pixels to a point. */
export function setFace(face, { key, size, shape = "page", guides = false, alt }) {
  if (!differs(face, [key, size, shape, guides, alt])) return;
  const [width, height] = extent({ size, guides });
  face.proof = key && { key, bleed: Boolean(guides) };
  face.style.clipPath = !guides && corners(shape) ? polygon(shape) : "";
  face.className = `face ${guides || corners(shape) ? "bled" : shape} ${size[0] > size[1] ? "wide" : "tall"}`;
  face.style.setProperty("--width", width);
  face.style.setProperty("--height", height);
  $("img", face).alt = alt;
  $("svg", face)?.remove();
  if (guides) face.append(drawGuides(size, shape, guides));
}

function svg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function drawGuides([width, height], shape, { bleed, safe }) {
  const whole = svg("svg", { viewBox: [-bleed, -bleed, width + 2 * bleed, height + 2 * bleed].join(" ") });
  const cut = outline(shape, width, height, 0);
  whole.append(
    svg("path", { class: "lost", d: `${outline("rectangle", width, height, -bleed)} ${cut}` }),
    svg("path", { class: "cut", d: cut }),
    svg("path", { class: "safe", d: outline(shape, width, height, safe) }),
  );
  return whole;
}

function outline(shape, width, height, inset) {
  const [x, y, w, h] = [inset, inset, width - 2 * inset, height - 2 * inset];
  if (shape === "round") return `M${x} ${y + h / 2}a${w / 2} ${h / 2} 0 0 1 ${w} 0a${w / 2} ${h / 2} 0 0 1 ${-w} 0z`;
  if (corners(shape)) return `M${corners(shape).map(([across, down]) => `${x + across * w} ${y + down * h}`).join("L")}z`;
  if (shape !== "hexagon") return `M${x} ${y}h${w}v${h}h${-w}z`;
  const points = [[0.5, 0], [1, 0.25], [1, 0.75], [0.5, 1], [0, 0.75], [0, 0.25]];
  const turned = points.map((point) => (width > height ? point.toReversed() : point));
  return `M${turned.map(([across, down]) => `${x + across * w} ${y + down * h}`).join("L")}z`;
}

/** Sizes come in steps, so that a small zoom draws nothing again. */
function address(face) {
  const needed = Math.max(face.offsetWidth, face.offsetHeight, 100) * Math.max(devicePixelRatio, 1.4);
  const pixels = Math.min(Math.round(2 ** (Math.ceil(2 * Math.log2(needed)) / 2)), 2896);
  return `/proof/${face.proof.key}/${pixels}${face.proof.bleed ? "-bleed" : ""}.png`;
}

/** Fetch what is missing or out of date. */
export function loadFaces() {
  if (loading >= AT_ONCE) return;
  const wanted = facesInSight().filter((face) => face.proof && face.asked !== address(face));
  for (const face of wanted.slice(0, AT_ONCE - loading)) load(face, address(face));
}

async function load(face, src) {
  const image = make("img", { src, draggable: false });
  face.asked = src;
  loading += 1;
  const arrived = await new Promise((resolve) => {
    image.onload = () => resolve(true);
    image.onerror = () => resolve(false);
  });
  loading -= 1;
  if (face.asked === src) {
    face.toggleAttribute("data-failed", !arrived);
    if (arrived) $("img", face).replaceWith(Object.assign(image, { alt: $("img", face).alt }));
  }
  loadFaces();
}

/** After news from the server, a picture that could not be drawn may be worth another try. */
export function retryFaces() {
  for (const face of document.querySelectorAll(".face[data-failed]")) face.asked = null;
}
