// Saves what Python writes or lays out from the scene. It is asked for like a picture, so closing the tab cancels it.
import { make, unpack } from "./dom.js";
import { Sheet } from "./sheet.js";
import { later, tr } from "./words.js";

const OUT_OF_REACH = later("The server is out of reach, so nothing was saved. Try again when it is back.");
// Filming is most of the wait for a GIF.
const FILMING_SHARE = 0.8;

export class Saver {
  /** @param {Transport} transport @param {Host} host */
  constructor(transport, host) {
    this.transport = transport;
    this.host = host;
    this.request = new AbortController();
    this.reporting = false;
  }

  /** @param {Json} body An ask for a file. @param {SavedAs} as @param {number} from How much was done before. */
  async save(body, { name, done }, from = 0) {
    const answer = await this.ask(body, (fraction) => this.report(name, from + (1 - from) * fraction));
    if (answer) this.finish(name, new Blob([unpack(answer.file)]), done);
  }

  /** @param {Json} body An ask for a figure. @param {string} name @param {import("./screen.js").Screen} screen */
  async saveFigure(body, name, screen) {
    const frame = screen.playback.frame;
    const answer = await this.ask(body, (fraction) => this.report(name, body.figure.moving ? 0 : fraction));
    if (!answer) return;
    const sheet = new Sheet(answer.sheet, screen.root);
    try {
      if (!body.figure.moving) return this.finish(name, await (name.endsWith(".svg") ? sheet.svg(frame) : sheet.png(frame)), "");
      const stills = [];
      for await (const { still, done } of sheet.film()) {
        if (this.request.signal.aborted) return;
        stills.push(still);
        this.report(name, FILMING_SHARE * done);
      }
      await this.save({ stills }, { name, done: "" }, FILMING_SHARE);
    } finally {
      sheet.dispose();
    }
  }

  /** @param {Json} body @param {(fraction: number) => void} onProgress @returns {Promise<Json | null>} Null once the user has been told why not. */
  async ask(body, onProgress) {
    const { signal } = this.request;
    /** @type {Json} */
    const answer = {};
    try {
      for await (const message of this.transport(body, signal)) {
        if (message.progress !== undefined) onProgress(message.progress);
        Object.assign(answer, message);
      }
    } catch {
      // Then there is no answer, which is dealt with below.
    }
    if (signal.aborted) return null;
    if (answer.file !== undefined || answer.sheet) return answer;
    this.host.notify(answer.failed ?? answer.refused ?? tr(OUT_OF_REACH));
    return null;
  }

  /** @param {string} name @param {number} fraction */
  report(name, fraction) {
    this.reporting = true;
    this.host.notify(tr("Making {name}: {percent}% done.", { name, percent: Math.floor(100 * fraction) }));
  }

  /** @param {string} name @param {Blob} blob @param {string} remark */
  finish(name, blob, remark) {
    const href = URL.createObjectURL(blob);
    // A link outside the page closes no menu.
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    if (remark || this.reporting) this.host.notify(remark);
    this.reporting = false;
  }

  stop() {
    this.request.abort();
  }
}
