// A plotly figure that follows the playback and passes clicks on as edits.
import { atFrame, make } from "./dom.js";

export const CONFIG = { displayModeBar: false, showSendToCloud: false, doubleClick: false, showTips: false };

export class Chart {
  /** @param {Host} host @param {Json} config */
  constructor(host, config = CONFIG) {
    this.host = host;
    this.config = config;
    this.canvas = /** @type {HTMLElement & { on?: Function }} */ (make("div", { className: "lp-plotly" }));
    // The part of the curve still to come is veiled, so playback redraws nothing.
    this.veil = make("div", { className: "lp-veil" });
    this.area = make("div", { className: "lp-area" }, this.veil);
    this.root = make("div", { className: "lp-chart", role: "img" }, this.canvas, this.area);
    /** @type {ChartSpec | null} */
    this.spec = null;
    this.frame = 0;
    this.drawn = "";
    this.listening = false;
    /** @type {Json} */
    this.layout = {};
    this.observer = new ResizeObserver(() => this.spec && this.update(this.spec));
    this.observer.observe(this.root);
  }

  /** @param {ChartSpec} spec */
  update(spec) {
    this.spec = spec;
    this.root.ariaLabel = spec.label;
    this.veil.hidden = !spec.cursor.length;
    const template = this.host.template();
    const { clientWidth: width, clientHeight: height } = this.root;
    const drawing = JSON.stringify([spec, width, height, template.layout.font]);
    if (drawing === this.drawn || !width || !height) return;
    this.drawn = drawing;
    const margin = { ...template.layout.margin, ...spec.figure.layout.margin };
    this.area.style.inset = `${margin.t}px ${margin.r}px ${margin.b}px ${margin.l}px`;
    // plotly writes into the layout that it is given.
    this.layout = { ...structuredClone(spec.figure.layout), template, width, height, uirevision: "kept" };
    this.draw(spec);
    if (!this.listening) this.canvas.on?.("plotly_click", (/** @type {Json} */ event) => this.click(event.points[0]));
    this.listening = true;
  }

  /** @param {ChartSpec} spec */
  draw(spec) {
    const data = spec.figure.data.map((/** @type {Json} */ trace) => structuredClone(trace));
    for (const { trace, attribute, values } of spec.tracks) data[trace][attribute] = atFrame(values, this.frame);
    Plotly.react(this.canvas, data, this.layout, this.config);
  }

  /** @param {number} frame */
  show(frame) {
    const moved = frame !== this.frame;
    this.frame = frame;
    if (!this.spec) return;
    if (this.spec.cursor.length) this.veil.style.transform = `translateX(${100 * atFrame(this.spec.cursor, frame)}%)`;
    if (moved && this.drawn && this.spec.tracks.length) this.draw(this.spec);
  }

  /** @param {Json} point */
  click(point) {
    const picks = this.spec?.picks;
    if (point.customdata?.op) this.host.edit(point.customdata);
    else if (picks) {
      this.host.edit({ op: "slide", name: picks[0], value: point.x });
      this.host.edit({ op: "slide", name: picks[1], value: point.y }, { continues: true });
    }
  }

  dispose() {
    this.observer.disconnect();
    Plotly.purge(this.canvas);
  }
}
