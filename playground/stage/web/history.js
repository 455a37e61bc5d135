// The scene, the edits not yet confirmed, and the undo stack, all kept in this tab across reloads.

const MOST_STEPS = 200;
// Browsers allow a tab about five million characters.
const MOST_POINTS_IN_KEPT_STEPS = 20_000;
const MOST_ADDRESSES = 50;

/** A link ends with a checksum of its scene, so its end can stand for it. @param {string} address */
const ending = (address) => address.slice(-16);

export class History {
  /** @param {Pick<Storage, "getItem" | "setItem">} storage @param {string} key */
  constructor(storage, key) {
    this.storage = storage;
    this.key = key;
    const kept = JSON.parse(storage.getItem(key) ?? "{}");
    /** @type {Version} */
    this.now = kept.now ?? { scene: null, edits: [] };
    /** @type {Version[]} */
    this.past = kept.past ?? [];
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

  /** @param {Edit} edit @param {boolean} continues */
  add(edit, continues) {
    this.confirmed = false;
    const { scene, edits } = this.now;
    if (!continues) {
      this.past = [...this.past.slice(1 - MOST_STEPS), this.now];
      this.future = [];
    }
    const joined = edits.length > this.sent && join(edits[edits.length - 1], edit);
    this.now = { scene, edits: joined ? [...edits.slice(0, -1), joined] : [...edits, edit] };
  }

  /** The server has applied the edits that were sent. @param {Edited} answer */
  confirm({ changes, whole, link }) {
    this.now = { scene: whole ? changes : { ...this.now.scene, ...changes }, edits: this.now.edits.slice(this.sent) };
    this.sent = 0;
    this.link = link;
    this.confirmed = !this.now.edits.length;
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
    // The last step is worth keeping at any size: it may hold points that a link has just replaced.
    return [fitting.length ? fitting : recent.slice(0, 1), []].some((past) => {
      try {
        this.storage.setItem(this.key, JSON.stringify({ now, past, link, address, endings }));
        return true;
      } catch {
        return false;
      }
    });
  }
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
