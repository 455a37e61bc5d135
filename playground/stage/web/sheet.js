// A figure laid out off screen, by the stage's own blocks, at one size and on white whatever the screen is like.
import { make } from "./dom.js";
import { Group } from "./group.js";
import { trace } from "./tracing.js";

const PNG_SCALE = 2;
const GIF_WIDTH = 1024;
// Early frames can be heavier than the last, and a request holds 12 MB.
const MOST_FILM_CHARACTERS = 8_000_000;

/** @typedef {{blob: Blob, width: number, height: number}} Drawing */

export class Sheet {
  /** @param {SheetSpec} spec @param {HTMLElement} screen */
  constructor(spec, screen) {
    this.spec = spec;
    this.root = make("div", { className: "lp-sheet", ariaHidden: "true" });
    Object.assign(this.root.style, { width: `${spec.width}px`, fontFamily: spec.template.layout.font.family });
    this.root.dataset.greyscale = String(spec.greyscale);
    document.body.append(this.root);
    const nothing = () => {};
    this.group = new Group({ template: () => spec.template, settled: () => true, edit: nothing, release: nothing, notify: nothing }, this.root);
    this.group.fill(spec.blocks);
    // The reader may have turned a surface.
    const [turned, copy] = [screen, this.root].map(surfaceIn);
    this.turning = turned && copy && Plotly.relayout(copy, { "scene.camera": turned.layout.scene.camera });
  }

  /** @param {number} frame */
  async drawing(frame) {
    await this.turning;
    this.group.show(frame);
    // The texts of this frame may have moved the figures.
    this.group.fill(this.spec.blocks);
    this.group.show(frame);
    return trace(this.root);
  }

  /** @param {number} frame */
  async svg(frame) {
    return (await this.drawing(frame)).blob;
  }

  /** @param {number} frame @returns {Promise<Blob>} */
  async png(frame) {
    const canvas = await paint(await this.drawing(frame), PNG_SCALE);
    return new Promise((done) => canvas.toBlob((blob) => done(/** @type {Blob} */ (blob))));
  }

  /** Each frame as a PNG in base64, with the share that is done. Where stills are heavy there are fewer. */
  async *film() {
    const { frames, width } = this.spec;
    const shoot = async (/** @type {Drawing} */ drawing) => (await paint(drawing, Math.min(GIF_WIDTH / width, 1))).toDataURL().split(",")[1];
    const last = await shoot(await this.drawing(frames[frames.length - 1]));
    const count = Math.min(frames.length, Math.floor(MOST_FILM_CHARACTERS / last.length));
    for (let index = 0; index < count - 1; index++) {
      this.group.show(frames[Math.round((index * (frames.length - 1)) / (count - 1))]);
      yield { still: await shoot(await trace(this.root)), done: (index + 1) / count };
    }
    yield { still: last, done: 1 };
  }

  dispose() {
    this.group.dispose();
    this.root.remove();
  }
}

/** @param {HTMLElement} root @returns {(HTMLElement & {layout: Json}) | undefined} */
function surfaceIn(root) {
  return /** @type {any[]} */ ([...root.querySelectorAll(".lp-plotly")]).find((each) => each.layout?.scene?.camera);
}

/** @param {Drawing} drawing @param {number} scale */
async function paint({ blob, width, height }, scale) {
  const image = make("img", { src: URL.createObjectURL(blob) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = make("canvas", { width: Math.round(scale * width), height: Math.round(scale * height) });
  canvas.getContext("2d", { willReadFrequently: true })?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}
