// A plotly figure that follows the playback and passes clicks on as edits.
import { atFrame, make } from "./dom.js";

export const CONFIG = { displayModeBar: false, showSendToCloud: false, doubleClick: false, showTips: false };
const CLICK_PIXELS = 10;

/** The index of the value nearest to this share of the range. @param {number[]} values @param {number} share @param {Spot} range */
function nearest(values, share, [low, high]) {
  const gaps = values.map((value) => Math.abs(low + share * (high - low) - value));
  return gaps.indexOf(Math.min(...gaps));
}

export class Chart {
  /** @param {Host} host @param {Json} config */
  constructor(host, config = CONFIG) {
    this.host = host;
    this.config = config;
    this.canvas = make("div", { className: "lp-plotly" });
    // The part of the curve still to come is veiled, so playback redraws nothing.
    this.veil = make("div", { className: "lp-veil" });
    this.area = make("div", { className: "lp-area" }, this.veil);
    this.root = make("div", { className: "lp-chart", role: "img" }, this.canvas, this.area);
    /** @type {ChartSpec | null} */
    this.spec = null;
    this.frame = 0;
    this.drawn = "";
    /** @type {Json} */
    this.layout = {};
    this.root.addEventListener("pointerdown", (event) => this.press(event));
    this.observer = new ResizeObserver(() => this.spec && this.update(this.spec));
    this.observer.observe(this.root);
  }

  /** @param {ChartSpec} spec */
  update(spec) {
    this.spec = spec;
    this.root.ariaLabel = spec.label;
    this.root.classList.toggle("lp-short", spec.short);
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
  }

  /** @param {ChartSpec} spec */
  draw(spec) {
    const data = spec.figure.data.map((/** @type {Json} */ trace) => structuredClone(trace));
    for (const { trace, attribute, values, grows } of spec.tracks) {
      data[trace][attribute] = grows ? values.slice(0, this.frame + 1) : atFrame(values, this.frame);
    }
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

  /** plotly's own clicks go by its last hover, which a finger or a quick mouse has not made. @param {PointerEvent} down */
  press(down) {
    if (!down.isPrimary || down.button || !(this.spec?.picks || this.spec?.figure.data[0]?.customdata?.length)) return;
    this.root.setPointerCapture(down.pointerId);
    this.root.onpointerup = this.root.onpointercancel = (up) => {
      this.root.onpointerup = this.root.onpointercancel = null;
      if (up.type === "pointerup" && Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) < CLICK_PIXELS) this.click(down);
    };
  }

  /** Choose the nearest of the first trace's points. @param {PointerEvent} event */
  click({ clientX, clientY }) {
    const { left, bottom, width, height } = this.area.getBoundingClientRect();
    const [across, up] = [(clientX - left) / width, (bottom - clientY) / height];
    if (!this.spec || Math.min(across, up) < 0 || Math.max(across, up) > 1) return;
    const { picks, figure } = this.spec;
    const [{ x, y, z, customdata }] = figure.data;
    const [column, row] = [nearest(x, across, this.layout.xaxis.range), nearest(y, up, this.layout.yaxis.range)];
    if (!picks) return this.host.edit(z ? customdata[row][column] : customdata[column]);
    this.host.edit({ op: "slide", name: picks[0], value: x[column] });
    this.host.edit({ op: "slide", name: picks[1], value: y[row] }, { continues: true });
  }

  dispose() {
    this.observer.disconnect();
    Plotly.purge(this.canvas);
  }
}
