// The points, and the rings round the misclassified ones. Canvases keep thousands of them cheap.
import { make, unpack } from "./dom.js";

export class Marks {
  /** @param {(spot: Spot) => Spot} toPixels */
  constructor(toPixels) {
    this.toPixels = toPixels;
    this.points = make("canvas");
    this.rings = make("canvas");
    /** @type {Mark[]} */
    this.list = [];
    /** @type {LookSpec[]} */
    this.looks = [];
    this.wrong = new Uint8Array();
    this.bytesPerFrame = 0;
    this.radius = 5;
  }

  /** Take Python's points, and on top of them the edits that it has not drawn yet. @param {MarksSpec} spec @param {Edit[]} edits */
  update(spec, edits) {
    this.looks = spec.looks;
    this.wrong = unpack(spec.wrong);
    this.bytesPerFrame = Math.ceil(spec.training / 8);
    this.list = spec.x.map((x, index) => ({ x, y: spec.y[index], label: spec.label[index], test: index >= spec.training, generated: index >= spec.own, index }));
    for (const edit of edits) this.sketch(edit);
  }

  /** @param {Edit} edit */
  sketch({ op, spots, spot, to, label, test }) {
    if (op === "add") {
      for (const [x, y] of spots) this.list.push({ x, y, label, test, generated: false, index: -1 });
    } else if (op === "move") {
      const at = this.list.findLastIndex((mark) => mark.x === spot[0] && mark.y === spot[1] && mark.label === label);
      if (at >= 0) this.list.splice(at, 1, ...(to ? [{ ...this.list[at], x: to[0], y: to[1] }] : []));
    }
  }

  /** The user's points within `reach` pixels of a spot, nearest first. @param {Spot} spot @param {number} reach */
  near(spot, reach) {
    const [x, y] = this.toPixels(spot);
    const distance = (/** @type {Mark} */ mark) => {
      const [markX, markY] = this.toPixels([mark.x, mark.y]);
      return Math.hypot(markX - x, markY - y);
    };
    const close = this.list.filter((mark) => !mark.generated && distance(mark) <= reach);
    return close.reverse().sort((a, b) => distance(a) - distance(b));
  }

  /** @param {number} width @param {number} height */
  drawPoints(width, height) {
    const own = this.list.filter((mark) => !mark.generated).length;
    const crowding = Math.min(1, Math.max(0.35, (150 / own) ** 0.3));
    this.radius = crowding * (2.2 + Math.min(width, height) / 140);
    const pen = clear(this.points, width, height);
    const paths = this.looks.map((look) => new Path2D(look.path));
    // Hollow test points go underneath.
    for (const mark of this.list.toSorted((a, b) => Number(b.test) + Number(b.generated) - Number(a.test) - Number(a.generated))) {
      const look = this.looks[mark.label];
      if (!look) continue;
      const scale = devicePixelRatio * this.radius * (mark.generated ? 0.55 : 1);
      const [x, y] = this.toPixels([mark.x, mark.y]);
      pen.setTransform(scale, 0, 0, scale, x * devicePixelRatio, y * devicePixelRatio);
      pen.fillStyle = look.colour;
      pen.strokeStyle = mark.test ? look.colour : "white";
      pen.lineWidth = 0.36;
      pen.globalAlpha = mark.generated ? 0.7 : 1;
      pen.stroke(paths[mark.label]);
      if (!mark.test) pen.fill(paths[mark.label]);
    }
  }

  /** @param {number | null} frame @param {number} width @param {number} height */
  drawRings(frame, width, height) {
    const pen = clear(this.rings, width, height);
    if (frame === null || !this.wrong.length) return;
    const start = Math.min(frame * this.bytesPerFrame, this.wrong.length - this.bytesPerFrame);
    const radius = 1.5 * this.radius + 2;
    pen.strokeStyle = getComputedStyle(this.rings).color;
    pen.lineWidth = this.radius / 3.4;
    for (const { x, y, test, index } of this.list) {
      if (test || index < 0 || !(this.wrong[start + (index >> 3)] & (128 >> (index & 7)))) continue;
      pen.beginPath();
      pen.arc(...this.toPixels([x, y]), radius, 0, 2 * Math.PI);
      pen.stroke();
    }
  }
}

/** @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
function clear(canvas, width, height) {
  const [wide, high] = [width, height].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== wide || canvas.height !== high) Object.assign(canvas, { width: wide, height: high });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}
