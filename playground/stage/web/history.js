// The scene, the edits not yet confirmed, and the undo stack, all kept in this tab across reloads.

const MOST_STEPS = 200;
// Browsers allow a tab about five million characters.
const MOST_POINTS_IN_KEPT_STEPS = 20_000;
const MOST_ADDRESSES = 50;
// Edits that put other points, or none, in place of the user's.
const REPLACING = ["clear", "generate", "redraw", "import", "load", "open_link", "open_lesson", "restart", "switch_model"];
const BY_HAND = ["add", "move"];
// A larger table would crowd the scene itself out of the tab's storage.
const MOST_TABLE_CHARACTERS = 1_500_000;
const UNKNOWN = { title: "Your own points", blank: true, own: false };

/** The page's opening scene, which the server supplies in place of none. @type {Version} */
export const OPENING = { scene: null, edits: [], summary: UNKNOWN };

/** A link ends with a checksum of its scene, so its end can stand for it. @param {string} address */
const ending = (address) => address.slice(-16);

export class History {
  /** @param {Keeper} store @param {string} key @param {(version: Version) => void} onReplacing Is given the points that are about to go. */
  constructor(store, key, onReplacing = () => {}) {
    this.store = store;
    this.key = key;
    this.onReplacing = onReplacing;
    const kept = store.read(key) ?? {};
    const restored = (/** @type {Json} */ version) => ({ ...OPENING, ...version, imported: version?.imported && { ...version.imported, table: kept.table } });
    /** @type {Version} */
    this.now = restored(kept.now);
    /** @type {Version[]} */
    this.past = (kept.past ?? []).map(restored);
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
    const { scene, edits } = this.now;
    const summary = after(this.now.summary, edit);
    let { imported } = this.now;
    if (REPLACING.includes(edit.op) || (edit.op === "columns" && imported?.edited)) this.onReplacing(this.now);
    if (REPLACING.includes(edit.op)) imported = table && { table, edited: false };
    else if (imported && [...BY_HAND, "columns"].includes(edit.op)) imported = { ...imported, edited: edit.op !== "columns" };
    if (aside) [this.past, this.future] = [this.past, this.future].map((versions) => versions.map((version) => alsoWith(version, edit)));
    else if (!continues) this.beginStep();
    const joined = edits.length > this.sent && join(edits[edits.length - 1], edit);
    this.now = { scene, edits: joined ? [...edits.slice(0, -1), joined] : [...edits, edit], summary, imported };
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
    this.now = { ...this.now, scene, edits, summary: edits.reduce(after, summary) };
    this.sent = 0;
    this.link = link;
    this.confirmed = !this.now.edits.length;
  }

  /** What Python needs to work out the scene as it now is. A table's cells go only to what uses them. */
  state() {
    const { scene, edits, imported } = this.now;
    const used = scene?.view === "columns" || edits.some(({ op, values }) => op === "columns" || values?.view === "columns");
    return { scene, edits, table: imported && (used ? imported.table : { ...imported.table, cells: "" }) };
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
    let room = MOST_POINTS_IN_KEPT_STEPS;
    const recent = this.past.slice(-20).reverse();
    const fitting = recent.filter(({ scene }) => (room -= scene?.points.x1.length ?? 0) > 0).reverse();
    const { now, link, address, endings } = this;
    // The table is kept once, and only the present one.
    const table = now.imported?.table.cells.length <= MOST_TABLE_CHARACTERS ? now.imported?.table : undefined;
    const write = (/** @type {Version[]} */ past, /** @type {Json | undefined} */ table) => {
      const bare = (/** @type {Version} */ { imported, ...version }) => (table && imported?.table === table ? { ...version, imported: { edited: imported.edited } } : version);
      return this.store.write(this.key, { now: bare(now), past: past.map(bare), link, address, endings, table });
    };
    // The last step is worth keeping at any size: it may hold points that a link has just replaced.
    const past = fitting.length ? fitting : recent.slice(0, 1);
    return (table && write(past, table)) || write(past, undefined) || write([], undefined);
  }
}

/** What is known of a scene after an edit, until Python has seen it. @param {Summary} summary @param {Edit} edit @returns {Summary} */
function after(summary, { op }) {
  if (REPLACING.includes(op)) return UNKNOWN;
  return BY_HAND.includes(op) ? { ...summary, blank: false, own: true } : summary;
}

/** The version, with this edit in place of any earlier one to the same setting. @param {Version} version @param {Edit} edit */
function alsoWith(version, edit) {
  const setting = (/** @type {Edit} */ { op, name, values }) => String([op, name, Object.keys(values ?? {})]);
  return { ...version, edits: [...version.edits.filter((other) => setting(other) !== setting(edit)), edit] };
}

/** Two steps of one drag as a single edit, so that no backlog builds up. @param {Edit} first @param {Edit} second */
function join(first, second) {
  if (first.op !== second.op) return null;
  if (first.op === "slide" && first.name === second.name) return second;
  const sameClass = first.label === second.label;
  if (first.op === "move" && sameClass && String(first.to) === String(second.spot)) return { ...first, to: second.to };
  if (first.op === "add" && sameClass && first.test === second.test) {
    return { ...first, spots: [...first.spots, ...second.spots] };
  }
  return null;
}
