// Copies what the browser has laid out into one plain SVG. Slides and editors cannot show HTML inside one.
import { make, makeSvg } from "./dom.js";
import { STAMPED } from "./marks.js";

// Where the baseline is in a line of type, from its top.
const ASCENT = 0.81;
const NOT_IN_XML = /[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g;

/** @param {number} value */
const round = (value) => Math.round(value * 100) / 100;

/** @param {HTMLElement} root */
export async function trace(root) {
  const page = root.getBoundingClientRect();
  // A label may stand outside its figure, and nothing may be cut off.
  const boxes = [page, ...[...root.querySelectorAll("text")].map((each) => each.getBoundingClientRect()).filter((box) => box.width)];
  const [x, y] = [Math.min(...boxes.map((box) => box.left)), Math.min(...boxes.map((box) => box.top))].map(Math.floor);
  const [width, height] = [Math.max(...boxes.map((box) => box.right)) - x, Math.max(...boxes.map((box) => box.bottom)) - y].map(Math.ceil);
  const drawn = makeSvg("g", { transform: `translate(${-x} ${-y})` }, ...(await copy(root)));
  const size = { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": getComputedStyle(root).fontFamily };
  const svg = makeSvg("svg", size, makeSvg("rect", { width, height, fill: "white" }), drawn);
  const text = new XMLSerializer().serializeToString(svg).replace(NOT_IN_XML, " ");
  return { blob: new Blob([text], { type: "image/svg+xml" }), width, height };
}

/** @param {Node} node @returns {Promise<Element[]>} */
async function copy(node) {
  if (node instanceof Text) return lines(node);
  if (node instanceof SVGSVGElement) return [graphic(node)];
  if (!(node instanceof HTMLElement) || !node.checkVisibility()) return [];
  const box = node.getBoundingClientRect();
  if (node instanceof HTMLCanvasElement) return STAMPED.has(node) ? [stamps(node, box)] : [shading(node)];
  // WebGL leaves no shapes behind.
  if (node.matches(".lp-plotly:has(.gl-container > div)")) {
    return [image(await Plotly.toImage(node, { format: "png", width: box.width, height: box.height, scale: 2 }), box)];
  }
  if (node.matches(".lp-veil")) return veil(node, box);
  /** @type {Element[]} */
  const parts = borders(node, box);
  for (const child of node.childNodes) parts.push(...(await copy(child)));
  return parts;
}

/** @param {SVGSVGElement} svg */
function graphic(svg) {
  const { a, d, e, f } = /** @type {DOMMatrix} */ (svg.getScreenCTM());
  const group = makeSvg("g", { transform: `matrix(${[a, 0, 0, d, e, f].map(round)})` }, ...svg.cloneNode(true).childNodes);
  // These only catch the pointer, and some programs paint them black.
  group.querySelectorAll(".draglayer, .legendtoggle, .scrollbar, g:empty").forEach((each) => each.remove());
  return group;
}

/** @param {HTMLCanvasElement} canvas @param {DOMRect} box */
function stamps(canvas, { left, top }) {
  const shapes = (STAMPED.get(canvas) ?? []).flatMap(({ path, at, radius, opacity, fill, outline, thickness }) => {
    const place = { d: path, transform: `translate(${at.map(round)}) scale(${round(radius)})` };
    // The outline goes under the fill, as on the canvas.
    const edge = outline ? [makeSvg("path", { ...place, fill: "none", stroke: outline, "stroke-width": round(thickness), "stroke-opacity": opacity })] : [];
    return fill ? [...edge, makeSvg("path", { ...place, fill, "fill-opacity": opacity })] : edge;
  });
  const group = makeSvg("g", { class: canvas.matches(".lp-rings") ? "rings" : "marks", transform: `translate(${round(left)} ${round(top)})` });
  for (const shape of shapes) group.append(shape);
  return group;
}

/** The centres of its outer pixels lie on the axes, so half of each is left out. @param {HTMLCanvasElement} canvas */
function shading(canvas) {
  const [across, up] = [canvas.width - 1, Math.max(canvas.height - 1, 1)];
  const smooth = make("canvas", { width: 2 * across, height: 2 * up });
  smooth.getContext("2d", { willReadFrequently: true })?.drawImage(canvas, 0.5, (canvas.height - up) / 2, across, up, 0, 0, smooth.width, smooth.height);
  return image(smooth.toDataURL(), /** @type {Element} */ (canvas.parentElement).getBoundingClientRect());
}

/** @param {string} address @param {DOMRect} box */
function image(address, { x, y, width, height }) {
  const element = makeSvg("image", { x, y, width, height, preserveAspectRatio: "none" });
  element.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", address);
  return element;
}

/** The part of a curve that is still to come. @param {HTMLElement} element @param {DOMRect} box */
function veil(element, box) {
  const width = /** @type {Element} */ (element.parentElement).getBoundingClientRect().right - box.x;
  if (width < 2) return [];
  return [makeSvg("rect", { x: box.x, y: box.y, width, height: box.height, fill: "white", "fill-opacity": 0.76 }), ...borders(element, box)];
}

/** @param {HTMLElement} element @param {DOMRect} box */
function borders(element, { x, y, width, height }) {
  const style = getComputedStyle(element);
  const [left, foot] = [style.borderLeftWidth, style.borderBottomWidth].map(parseFloat);
  return [
    ...(left ? [makeSvg("rect", { x, y, width: left, height, fill: style.borderLeftColor })] : []),
    ...(foot ? [makeSvg("rect", { x, y: y + height - foot, width, height: foot, fill: style.borderBottomColor })] : []),
  ];
}

/** One text element for each line that the browser has broken it into. @param {Text} node */
function lines(node) {
  const { color, fontSize, fontWeight } = getComputedStyle(/** @type {Element} */ (node.parentElement));
  /** @type {{text: string, left: number, box: DOMRect}[]} */
  const found = [];
  const range = new Range();
  for (const { 0: letter, index } of node.data.matchAll(/./gu)) {
    range.setStart(node, index);
    range.setEnd(node, index + letter.length);
    const [box, line] = [[...range.getClientRects()].findLast((each) => each.width), found.at(-1)];
    if (line && (!box || box.top < line.box.top + box.height / 2)) {
      // A letter with no width is an accent, or a space that the browser has dropped.
      line.text += box || letter.trim() ? letter : "";
      line.left = Math.min(line.left, box?.left ?? Infinity);
    } else if (box && letter.trim()) found.push({ text: letter, left: box.left, box });
  }
  const type = { fill: color, "font-size": fontSize, "font-weight": Number(fontWeight) >= 600 ? "bold" : "normal" };
  return found.map(({ text, left, box }) => makeSvg("text", { x: round(left), y: round(box.top + ASCENT * box.height), ...type }, text));
}
