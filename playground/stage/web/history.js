// The scene, the edits not yet confirmed, and the undo stack, all kept in this tab across reloads.
import { UNKNOWN, alsoWith, displaces, importedAfter, join, summaryAfter, usesTable } from "./edits.js";
import { keep, restore } from "./keeping.js";

const MOST_STEPS = 200;
const MOST_ADDRESSES = 50;

/** The page's opening scene, which the server supplies in place of none. @type {Version} */
const OPENING = { scene: null, edits: [], summary: UNKNOWN };

/** A link ends with a checksum of its scene, so its end can stand for it. @param {string} address */
const ending = (address) => address.slice(-16);

export class History {
  /** @param {Keeper} store @param {string} key @param {(version: Version) => void} onReplacing Is given the points that are about to go. */
  constructor(store, key, onReplacing = () => {}) {
    this.store = store;
    this.key = key;
    this.onReplacing = onReplacing;
    const kept = restore(store, key, OPENING);
    this.now = kept.now;
    this.past = kept.past;
    /** @type {Version[]} */
    this.future = [];
    /** The link to the last confirmed scene, or null when it has none. @type {string | null} */
    this.link = kept.link ?? null;
    /** The fragment that was last read from or written to the address bar. @type {string} */
    this.address = kept.address ?? "";
    /** The endings of the latest such fragments. @type {string[]} */
    this.endings = kept.endings ?? [];
    /** How many of the edits are with the server, and so may not be merged into. */
    this.sent = 0;
    /** Whether the server has seen this very version, so that `link` is its link. */
    this.confirmed = false;
  }

  untouched() {
    return !this.now.scene && !this.now.edits.length && !this.past.length;
  }

  /** @param {Edit} edit @param {Gesture} gesture */
  add(edit, { continues, aside, table } = {}) {
    this.confirmed = false;
    const { scene, edits, summary, imported } = this.now;
    if (displaces(this.now, edit)) this.onReplacing(this.now);
    if (aside) [this.past, this.future] = [this.past, this.future].map((versions) => versions.map((version) => alsoWith(version, edit)));
    else if (!continues) this.beginStep();
    const joined = edits.length > this.sent && join(edits[edits.length - 1], edit);
    this.now = {
      scene,
      edits: joined ? [...edits.slice(0, -1), joined] : [...edits, edit],
      summary: summaryAfter(summary, edit),
      imported: importedAfter(imported, edit, table),
    };
  }

  /** Go to another scene altogether, as one step. @param {Version} version */
  replace({ scene, edits, summary }) {
    this.onReplacing(this.now);
    this.beginStep();
    this.now = { scene, edits, summary };
    this.confirmed = false;
  }

  beginStep() {
    this.past = [...this.past.slice(1 - MOST_STEPS), this.now];
    this.future = [];
  }

  /** The server has applied the edits that were sent. @param {Edited} answer */
  confirm({ changes, whole, link, summary }) {
    const edits = this.now.edits.slice(this.sent);
    const scene = whole ? changes : { ...this.now.scene, ...changes };
    this.now = { ...this.now, scene, edits, summary: edits.reduce(summaryAfter, summary) };
    this.sent = 0;
    this.link = link;
    this.confirmed = !this.now.edits.length;
  }

  /** What Python needs to work out the scene as it now is. A table's cells go only to what uses them. */
  state() {
    const { scene, edits, imported } = this.now;
    return { scene, edits, table: imported && (usesTable(this.now) ? imported.table : { ...imported.table, cells: "" }) };
  }

  /** @param {"past" | "future"} direction */
  travel(direction) {
    const version = this[direction].pop();
    if (!version) return false;
    this[direction === "past" ? "future" : "past"].push(this.now);
    this.now = version;
    this.confirmed = false;
    return true;
  }

  /** @param {string} address */
  noteAddress(address) {
    if (address !== this.address) this.endings = [...this.endings.slice(1 - MOST_ADDRESSES), ending(address)];
    this.address = address;
  }

  /** @param {string} address */
  hadAddress(address) {
    return this.endings.includes(ending(address));
  }

  /** @returns {boolean} Whether the browser had room for the scene. */
  keep() {
    const { now, past, link, address, endings } = this;
    return keep(this.store, this.key, { now, past, link, address, endings });
  }
}
