// Saves a file that Python writes from the scene. It is asked for like a picture, so closing the tab cancels it.
import { make, unpack } from "./dom.js";

export class Saver {
  /** @param {Transport} transport @param {Host} host */
  constructor(transport, host) {
    this.transport = transport;
    this.host = host;
    this.request = new AbortController();
  }

  /** @param {Json} body An ask that names a file. @param {SavedAs} as */
  async save(body, { name, done }) {
    const { signal } = this.request;
    let [slow, outcome] = [false, "The server is out of reach, so nothing was saved. Try again when it is back."];
    try {
      for await (const { file, progress, failed, refused } of this.transport(body, signal)) {
        slow ||= progress !== undefined;
        if (progress !== undefined) this.host.notify(`Making ${name}: ${Math.floor(100 * progress)}% done.`);
        if (file !== undefined) download(name, unpack(file));
        outcome = failed ?? refused ?? (file === undefined ? outcome : done);
      }
    } catch {
      // The outcome says so already.
    }
    if (!signal.aborted && (outcome || slow)) this.host.notify(outcome);
  }

  stop() {
    this.request.abort();
  }
}

/** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
