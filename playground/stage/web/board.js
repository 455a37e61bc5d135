// The plot of points, in layers, so that playback redraws only what moves.
import { CONFIG, Chart } from "./chart.js";
import { make } from "./dom.js";
import { Field } from "./field.js";
import { Marks } from "./marks.js";
import { Probe } from "./probe.js";

const STATIC = { ...CONFIG, staticPlot: true };
const FINGER_PIXELS = 36;

export class Board {
  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.backdrop = new Chart(host, STATIC);
    this.marks = new Marks((spot) => this.toPixels(spot));
    this.shading = make("canvas", { className: "lp-fit lp-shading" });
    this.bundle = make("div", { className: "lp-fit" });
    this.boundary = make("div", { className: "lp-fit lp-boundary" });
    this.marks.rings.className = "lp-fit lp-rings";
    this.tooltip = make("div", { className: "lp-tooltip", hidden: true });
    this.area = this.backdrop.area;
    this.area.append(this.shading, this.bundle, this.boundary, this.marks.points, this.marks.rings, this.tooltip);
    this.root = make("div", { className: "lp-board" }, this.backdrop.root);
    /** @type {Field | null} */
    this.field = null;
    /** @type {Field | null} */
    this.beside = null;
    /** @type {Field | null} */
    this.bundled = null;
    /** @type {Spot[]} */
    this.ranges = [[0, 1], [0, 1]];
    /** @type {Spot | null} */
    this.hovered = null;
    this.byFinger = false;
    this.width = this.height = this.frame = 0;
    /** What the fit's layers last drew. */
    this.drawn = "";
    /** The field, axes and theme of the last update. */
    this.subject = "";
    this.probe = new Probe(this.area, (event) => this.hover(event && this.spotOf(event), event?.pointerType === "touch"));
    this.observer = new ResizeObserver(() => {
      if (!this.subject || (this.area.clientWidth === this.width && this.area.clientHeight === this.height)) return;
      this.refresh();
      this.setBundle(this.bundled);
      this.show(this.frame);
    });
    this.observer.observe(this.area);
  }

  /** @param {BoardSpec} spec @param {Edit[]} undrawn */
  update(spec, undrawn = []) {
    const { xaxis, yaxis } = spec.backdrop.figure.layout;
    this.ranges = [xaxis.range, yaxis.range];
    this.field = spec.field && new Field(spec.field);
    this.beside = spec.beside && new Field(spec.beside);
    this.backdrop.update(spec.backdrop);
    this.marks.update(spec.marks, undrawn);
    const { drawn, width, height, subject } = this;
    this.refresh();
    this.setBundle(spec.bundle && new Field(spec.bundle));
    this.subject = JSON.stringify([spec.field, spec.beside, this.ranges, this.host.template().layout.font]);
    if (this.subject !== subject || this.width !== width || this.height !== height) return;
    // Only the points have changed, so the costly shading and boundary can stay.
    this.drawn = drawn;
    this.marks.drawRings(this.frame, width, height);
  }

  refresh() {
    [this.width, this.height] = [this.area.clientWidth, this.area.clientHeight];
    this.marks.drawPoints(this.width, this.height);
    this.drawn = "";
  }

  /** Show an edit to the points before the server has answered. @param {Edit} edit */
  sketch(edit) {
    this.marks.sketch(edit);
    this.land(this.marks.moment);
  }

  /** Draw the points, with the new ones at this moment of their fall. @param {number | null} moment */
  land(moment) {
    this.marks.moment = moment;
    this.marks.drawPoints(this.width, this.height);
    this.marks.drawRings(this.frame, this.width, this.height);
  }

  /** @param {number} frame @param {boolean} moving A moving boundary is drawn on a coarser grid. */
  show(frame, moving = false) {
    this.frame = frame;
    this.backdrop.show(frame);
    const { field } = this;
    const runs = field?.spec.names.length ?? 1;
    const small = this.width < 300;
    const stride = !field?.rows ? 1 : moving ? (runs > 1 || small ? 4 : 2) : small ? 2 : 1;
    const shown = Math.min(frame, (field?.spec.frames ?? 1) - 1);
    const drawing = `${shown} ${stride}`;
    // A finer drawing of the same frame will do.
    if ([1, 2, 4].some((each) => each <= stride && this.drawn === `${shown} ${each}`)) return;
    if (this.width < 10 || this.height < 10) return;
    this.drawn = drawing;
    const grids = field?.grids(frame, stride) ?? [];
    this.shading.hidden = !field?.spec.shaded;
    if (field?.spec.shaded) this.paint(field.shading(grids));
    const beside = this.beside?.lines(this.beside.grids(frame, stride), this.ranges) ?? [];
    this.plot(this.boundary, [...beside, ...(field?.lines(grids, this.ranges) ?? [])]);
    this.marks.drawRings(frame, this.width, this.height);
    this.hover(this.hovered, this.byFinger);
  }

  /** @param {ImageData} image */
  paint(image) {
    if (this.shading.width !== image.width || this.shading.height !== image.height) {
      Object.assign(this.shading, { width: image.width, height: image.height });
      // The centres of the outer pixels belong on the axes.
      this.shading.style.scale = `${image.width / (image.width - 1)}`;
    }
    this.shading.getContext("2d")?.putImageData(image, 0, 0);
  }

  /** Draw every frame of a field at once. @param {Field | null} field */
  setBundle(field) {
    this.bundled = field;
    this.bundle.hidden = !field;
    if (!field || this.width < 10) return;
    const frames = Array.from({ length: field.spec.frames }, (_, frame) => frame);
    this.plot(this.bundle, frames.flatMap((frame) => field.lines(field.grids(frame, 2), this.ranges)));
  }

  /** @param {HTMLElement} layer @param {Json[]} traces */
  plot(layer, traces) {
    const [xaxis, yaxis] = this.ranges.map((range) => ({ range: [...range], visible: false }));
    const { width, height } = this;
    const margin = { l: 0, r: 0, t: 0, b: 0 };
    Plotly.react(layer, traces, { xaxis, yaxis, width, height, margin, template: this.host.template() }, STATIC);
  }

  /** @param {Spot | null} spot @param {boolean} byFinger Then the reading goes above it, where it can be seen. */
  hover(spot, byFinger = false) {
    [this.hovered, this.byFinger] = [spot, byFinger];
    const { field, tooltip } = this;
    tooltip.hidden = !spot || !field;
    if (!spot || !field) return;
    const [x, y] = this.toPixels(spot);
    const values = field.probe(this.frame, [x / this.width, 1 - y / this.height]);
    const write = (/** @type {number} */ h) => (field.response ? h.toFixed(2) : Number(h.toPrecision(3)));
    tooltip.textContent = values.map((h, run) => `${field.spec.names[run]} = ${write(h)}`).join("\n");
    const beside = (/** @type {number} */ at, /** @type {number} */ length) =>
      at < length / 2 ? `${at + 14}px` : `calc(${at - 14}px - 100%)`;
    tooltip.style.translate = `${beside(x, this.width)} ${byFinger ? `max(${y - FINGER_PIXELS}px - 100%, 0px)` : beside(y, this.height)}`;
  }

  /** @param {Spot} spot @returns {Spot} */
  toPixels([x, y]) {
    const [[left, right], [bottom, top]] = this.ranges;
    return [((x - left) / (right - left)) * this.width, ((top - y) / (top - bottom)) * this.height];
  }

  /** @param {Spot} pixels @returns {Spot} */
  fromPixels([x, y]) {
    const [[left, right], [bottom, top]] = this.ranges;
    return this.inside([left + (x / this.width) * (right - left), top - (y / this.height) * (top - bottom)]);
  }

  /** @param {Spot} spot */
  inside(spot) {
    return /** @type {Spot} */ (this.ranges.map(([low, high], axis) => Math.min(Math.max(spot[axis], low), high)));
  }

  /** @param {{clientX: number, clientY: number}} pointer */
  spotOf({ clientX, clientY }) {
    const { left, top } = this.area.getBoundingClientRect();
    return this.fromPixels([clientX - left, clientY - top]);
  }

  dispose() {
    this.observer.disconnect();
    this.backdrop.dispose();
    Plotly.purge(this.boundary);
    Plotly.purge(this.bundle);
  }
}
