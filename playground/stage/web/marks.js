// The points, and the rings round the misclassified ones. Canvases keep thousands of them cheap.
import { make, unpack } from "./dom.js";

// A new point is in the air for this many of the arrivals' moments, and starts this many times its size.
const FALL_MOMENTS = 7;
const FALL_SCALE = 5;
const CIRCLE = "M1 0A1 1 0 1 1-1 0A1 1 0 1 1 1 0Z";

/** What each canvas shows, so that a saved figure can have shapes and not pixels. @type {WeakMap<Element, Stamp[]>} */
export const STAMPED = new WeakMap();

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
    this.radius = this.newRadius = 5;
    /** Where `wrong` starts among the points. */
    this.firstJudged = 0;
    /** @type {number[]} */
    this.arrivals = [];
    /** How far the new points' fall has come, or null once it is over. @type {number | null} */
    this.moment = null;
  }

  /** Take Python's points, and on top of them the edits that it has not drawn yet. @param {MarksSpec} spec @param {Edit[]} edits */
  update(spec, edits) {
    this.looks = spec.looks;
    this.wrong = unpack(spec.wrong);
    this.arrivals = spec.arrivals;
    this.firstJudged = this.onTrial ? spec.training : 0;
    this.bytesPerFrame = Math.ceil((spec.arrivals.at(-1) ?? spec.training) / 8);
    this.list = spec.x.map((x, index) => ({ x, y: spec.y[index], label: spec.label[index], test: index >= spec.training, generated: index >= spec.own, index }));
    for (const edit of edits) this.sketch(edit);
  }

  get onTrial() {
    return this.arrivals.length > 0;
  }

  /** 1 when a new point starts to fall, and 0 once it has landed. @param {Mark} mark */
  heightOf({ test, index }) {
    if (this.moment === null || !test) return 0;
    return Math.max(this.arrivals.findIndex((landed) => landed > index - this.firstJudged) - this.moment, 0) / FALL_MOMENTS;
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
    const { onTrial } = this;
    const own = this.list.filter((mark) => !mark.generated).length;
    const sizeAmong = (/** @type {number} */ count) => Math.min(1, Math.max(0.35, (150 / count) ** 0.3)) * (2.2 + Math.min(width, height) / 140);
    this.radius = sizeAmong(own);
    this.newRadius = sizeAmong(3 * (this.arrivals.at(-1) ?? 0));
    // What is being scored goes on top.
    const depth = (/** @type {Mark} */ mark) => (onTrial ? -1 : 1) * (Number(mark.test) + Number(mark.generated));
    const stamps = this.list.toSorted((a, b) => depth(b) - depth(a)).flatMap((mark) => {
      const fall = this.heightOf(mark);
      if (!onTrial) return this.stamp(mark, this.radius * (mark.generated ? 0.55 : 1), mark.generated ? 0.7 : 1, mark.test);
      if (!mark.test) return this.stamp(mark, this.radius, 0.3);
      return fall < 1 ? this.stamp(mark, this.newRadius * (1 + FALL_SCALE * fall ** 2), 0.85 * (1 - fall)) : [];
    });
    draw(this.points, stamps, width, height);
  }

  /** @param {Mark} mark @param {number} radius @param {number} opacity @returns {Stamp | []} */
  stamp(mark, radius, opacity, hollow = false) {
    const look = this.looks[mark.label];
    if (!look) return [];
    const outline = look.outline || (hollow ? look.colour : radius > 3.5 ? "white" : "");
    return { path: look.path, at: this.toPixels([mark.x, mark.y]), radius, opacity, fill: hollow ? "" : look.colour, outline, thickness: 0.36 };
  }

  /** @param {number} frame @param {number} width @param {number} height */
  drawRings(frame, width, height) {
    const start = Math.min(frame * this.bytesPerFrame, this.wrong.length - this.bytesPerFrame);
    const size = this.onTrial ? this.newRadius : this.radius;
    const radius = 1.5 * size + 2;
    const ringed = this.list.filter((mark) => {
      const bit = mark.index - this.firstJudged;
      return mark.test === this.onTrial && bit >= 0 && this.wrong[start + (bit >> 3)] & (128 >> (bit & 7)) && !this.heightOf(mark);
    });
    const outline = ringed.length ? getComputedStyle(this.rings).color : "";
    const ring = { path: CIRCLE, radius, opacity: 1, fill: "", outline, thickness: Math.max(size / 3.4, 1.3) / radius };
    draw(this.rings, ringed.map((mark) => ({ ...ring, at: this.toPixels([mark.x, mark.y]) })), width, height);
  }
}

/** @param {HTMLCanvasElement} canvas @param {Stamp[]} stamps @param {number} width @param {number} height */
function draw(canvas, stamps, width, height) {
  STAMPED.set(canvas, stamps);
  const ratio = devicePixelRatio;
  const [wide, high] = [width, height].map((length) => Math.round(length * ratio));
  if (canvas.width !== wide || canvas.height !== high) Object.assign(canvas, { width: wide, height: high });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.reset();
  /** @type {Record<string, Path2D>} */
  const shapes = {};
  for (const { path, at, radius, opacity, fill, outline, thickness } of stamps) {
    const shape = (shapes[path] ??= new Path2D(path));
    pen.setTransform(ratio * radius, 0, 0, ratio * radius, ratio * at[0], ratio * at[1]);
    Object.assign(pen, { fillStyle: fill, strokeStyle: outline, lineWidth: thickness, globalAlpha: opacity });
    if (outline) pen.stroke(shape);
    if (fill) pen.fill(shape);
  }
}
