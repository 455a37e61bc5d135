// Multiplies Python's tables into a grid of z, and turns the grid into shading and plotly lines.
import { unpack } from "./dom.js";

const STRONGEST_SHADE = 92;

/** @param {string} base64 */
const floats = (base64) => new Float64Array(unpack(base64).buffer);

export class Field {
  /** @param {FieldSpec} spec */
  constructor(spec) {
    this.spec = spec;
    this.columns = floats(spec.columns);
    this.rows = spec.rows ? floats(spec.rows) : null;
    this.theta = floats(spec.theta);
    this.response = spec.response ? floats(spec.response) : null;
    this.order = this.columns.length / spec.size;
  }

  /**
   * z for each run, along row `y` of the grid, at every `stride`-th column.
   * @param {number} frame @param {number} y @param {number} stride
   */
  row(frame, y, stride = 1) {
    const { order, columns, rows, theta } = this;
    const { powers, names, size, frames } = this.spec;
    const zs = names.map((_, run) => {
      const start = (Math.min(frame, frames - 1) * names.length + run) * powers.length;
      const weights = new Float64Array(order);
      powers.forEach(([a, b], term) => (weights[a] += theta[start + term] * (rows ? rows[y * order + b] : 1)));
      const z = [];
      for (let x = 0; x < size; x += stride) {
        let sum = 0;
        for (let a = 0; a < order; a++) sum += weights[a] * columns[x * order + a];
        z.push(sum);
      }
      return z;
    });
    return this.spec.softmax ? againstTheRest(zs) : zs;
  }

  /** z as [run][row][column]. @param {number} frame @param {number} stride */
  grids(frame, stride) {
    /** @type {number[][][]} */
    const grids = this.spec.names.map(() => []);
    for (let y = 0; y < (this.rows ? this.spec.size : 1); y += stride) {
      this.row(frame, y, stride).forEach((z, run) => grids[run].push(z));
    }
    return this.spec.only === null ? grids : [grids[this.spec.only]];
  }

  /** @param {number} z */
  h(z) {
    const table = this.response;
    if (!table) return z;
    const place = Math.min(Math.max((z / this.spec.reach + 1) / 2, 0), 1) * (table.length - 1);
    const below = Math.min(Math.floor(place), table.length - 2);
    return table[below] + (place - below) * (table[below + 1] - table[below]);
  }

  /** Each run's h at a spot, given as fractions of the axes. @param {number} frame @param {Spot} spot */
  probe(frame, spot) {
    const cells = this.spec.size - 1;
    const [x, y] = spot.map((fraction) => Math.min(Math.floor(fraction * cells), cells - 1));
    const [right, up] = [spot[0] * cells - x, spot[1] * cells - y];
    const [below, above] = [y, y + 1].map((each) =>
      this.row(frame, each).map((z) => z[x] + right * (z[x + 1] - z[x])),
    );
    return below.map((z, run) => this.h(z + up * (above[run] - z)));
  }

  /** The leading class's colour, as strong as its lead. @param {number[][][]} grids */
  shading(grids) {
    const [width, height] = [grids[0][0].length, grids[0].length];
    const image = new ImageData(width, height);
    const { solid, level } = this.spec;
    const colours = this.spec.colours.map((hex) => [1, 3, 5].map((i) => parseInt(hex.slice(i, i + 2), 16)));
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        let [leader, best, second] = [0, grids[0][y][x], -Infinity];
        for (let run = 1; run < grids.length; run++) {
          const z = grids[run][y][x];
          if (z > best) [leader, best, second] = [run, z, best];
          else second = Math.max(second, z);
        }
        const lead = this.h(best) - (grids.length > 1 ? this.h(second) : 1 - this.h(best));
        const colour = colours[grids.length > 1 ? leader : Number(solid ? best > (level ?? 0) : lead >= 0)];
        const at = 4 * ((height - 1 - y) * width + x);
        for (let channel = 0; channel < 3; channel++) image.data[at + channel] = solid ? 0 : colour[channel];
        // A grey is a film of black, so that the grid and the labels show through.
        image.data[at + 3] = solid ? 255 - colour[0] : STRONGEST_SHADE * Math.abs(lead);
      }
    }
    return image;
  }

  /** The boundary, or the curve, as plotly traces. @param {number[][][]} grids @param {Spot[]} ranges @returns {Json[]} */
  lines(grids, [[left, right], [bottom, top]]) {
    const { level, line } = this.spec;
    if (level === null) return [];
    const cells = grids[0][0].length - 1;
    const common = { x0: left, dx: (right - left) / cells, line: { ...line }, hoverinfo: "skip", showlegend: false };
    if (!this.rows) return [{ ...common, type: "scatter", mode: "lines", y: grids[0][0].map((z) => this.h(z)) }];
    // Every border between classes has one of the first K − 1 on a side.
    const leads = grids.length === 1 ? grids : grids.slice(0, -1).map((_, run) => leadOf(run, grids));
    return leads.map((z) => ({
      ...common,
      type: "contour",
      y0: bottom,
      dy: (top - bottom) / cells,
      z,
      line: { smoothing: 0, ...line },
      showscale: false,
      autocontour: false,
      contours: { start: level, end: level, size: 1, coloring: "none" },
    }));
  }
}

/** Each z less the log of the others' eᶻ. The response then gives its share, and the largest is still the largest. @param {number[][]} zs */
function againstTheRest(zs) {
  const powers = new Float64Array(zs.length);
  for (let x = 0; x < zs[0].length; x++) {
    const top = zs.reduce((most, z) => Math.max(most, z[x]), -Infinity);
    zs.forEach((z, run) => (powers[run] = Math.exp(z[x] - top)));
    for (let run = 0; run < zs.length; run++) {
      let rest = Number.MIN_VALUE;
      for (let other = 0; other < zs.length; other++) if (other !== run) rest += powers[other];
      zs[run][x] -= top + Math.log(rest);
    }
  }
  return zs;
}

/** How far one run's z is above all the others. @param {number} run @param {number[][][]} grids */
function leadOf(run, grids) {
  const rivals = grids.filter((_, other) => other !== run);
  return grids[run].map((row, y) =>
    row.map((z, x) => {
      let best = -Infinity;
      for (const rival of rivals) best = Math.max(best, rival[y][x]);
      return z - best;
    }),
  );
}
