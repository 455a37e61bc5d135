// A list of blocks. A block is updated in place while its kind stays the same, so a drag or focus survives.
import { Board } from "./board.js";
import { Chart } from "./chart.js";
import { Buttons, Copy, Select, Slider } from "./controls.js";
import { make } from "./dom.js";
import { Entry, Question, Save } from "./entries.js";
import { Invitation, Key, Legend, Link, Note, Readouts, Table, Tally } from "./texts.js";

export class Group {
  /** @param {Host} host @param {HTMLElement} root */
  constructor(host, root = make("div")) {
    this.host = host;
    this.root = root;
    /** @type {Block[]} */
    this.blocks = [];
  }

  /** @param {GroupSpec} spec */
  update({ blocks, style }) {
    this.root.className = `lp-${style}`;
    this.fill(blocks);
  }

  /** @param {BlockSpec[]} specs */
  fill(specs) {
    const differs = this.blocks.findIndex((block, index) => block.constructor !== KINDS[specs[index]?.kind]);
    for (const block of differs < 0 ? [] : this.blocks.splice(differs)) {
      block.dispose?.();
      block.root.remove();
    }
    for (const { kind } of specs.slice(this.blocks.length)) {
      const block = new KINDS[kind](this.host);
      this.blocks.push(block);
      this.root.append(block.root);
    }
    // Figures go last, because the text around them decides how much room they have.
    const isFigure = (/** @type {number} */ index) => Number(["chart", "board", "group"].includes(specs[index].kind));
    for (const index of [...specs.keys()].sort((a, b) => isFigure(a) - isFigure(b))) {
      this.blocks[index].update(specs[index]);
    }
  }

  /** @param {number} frame @param {boolean} moving */
  show(frame, moving = false) {
    for (const block of this.blocks) block.show?.(frame, moving);
  }

  dispose() {
    this.fill([]);
  }
}

/** @type {Record<string, new (host: Host) => Block>} */
const KINDS = {
  board: Board,
  buttons: Buttons,
  chart: Chart,
  copy: Copy,
  entry: Entry,
  group: Group,
  invitation: Invitation,
  key: Key,
  legend: Legend,
  link: Link,
  note: Note,
  question: Question,
  readouts: Readouts,
  save: Save,
  select: Select,
  slider: Slider,
  table: Table,
  tally: Tally,
};
