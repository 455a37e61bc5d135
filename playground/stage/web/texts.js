// Notes, figures and tables. All of them write text nodes, so users' words stay words.
import { atFrame, make, makeSvg, resize, setText } from "./dom.js";
import { writeWithTerms } from "./terms.js";
import { tr } from "./words.js";

export class Note {
  title = make("strong");
  text = make("span");
  root = make("p", {}, this.title, " ", this.text);
  /** @type {string[]} */
  frames = [];

  /** @param {NoteSpec} spec */
  update({ title, text, tone, frames, terms, hint }) {
    this.root.className = `lp-note lp-${tone}${frames.length ? " lp-changing" : ""}`;
    // It scrolls, so the keyboard must reach it.
    if (frames.length) this.root.tabIndex = 0;
    else this.root.removeAttribute("tabindex");
    this.frames = frames;
    this.root.style.setProperty("--lines", String(text.split("\n").length));
    setText(this.title, title);
    writeWithTerms(this.text, text && hint ? tr("{text} {hint}", { text, hint }) : text || hint, terms);
  }

  /** @param {number} frame */
  show(frame) {
    if (this.frames.length) writeWithTerms(this.text, atFrame(this.frames, frame), []);
  }
}

export class Link {
  root = make("a", { className: "lp-link" });

  /** @param {LinkSpec} spec */
  update({ label, address }) {
    setText(this.root, label);
    this.root.href = address;
  }
}

export class Invitation {
  picture = make("img");
  how = make("p");
  code = make("strong");
  root = make("div", { className: "lp-joining" }, this.picture, this.how, this.code);

  /** @param {InvitationSpec} spec */
  update({ qr, address, code }) {
    if (this.picture.src !== qr) this.picture.src = qr;
    this.picture.alt = tr("QR code of the question");
    const [before, after] = tr("Or open {address} and type").split("{address}");
    this.how.replaceChildren(before, make("span", {}, address), after);
    setText(this.code, code);
  }
}

export class Key {
  before = make("span");
  colours = make("i");
  after = make("span");
  root = make("p", { className: "lp-shades lp-caption" }, this.before, this.colours, this.after);

  /** @param {KeySpec} spec */
  update({ before, colours, after }) {
    setText(this.before, before);
    setText(this.after, after);
    const patches = colours.map((colour, index) => `${colour} 0 ${(100 * (index + 1)) / colours.length}%`);
    this.colours.style.background = `linear-gradient(to right, ${colours.length === 2 ? colours.join(", transparent, ") : patches})`;
  }
}

export class Legend {
  root = make("p", { className: "lp-legend" });

  /** @param {LegendSpec} spec */
  update({ swatches }) {
    const entries = swatches.map(({ name, path, fill, outline, ground }) => {
      const patch = makeSvg("rect", { x: -2.2, y: -1.7, width: 4.4, height: 3.4, fill: ground });
      const mark = makeSvg("path", { d: path, fill, stroke: outline, "stroke-width": 0.3 });
      return make("span", {}, makeSvg("svg", { viewBox: "-2.2 -1.7 4.4 3.4" }, patch, mark), make("span", {}, name));
    });
    this.root.replaceChildren(...entries);
  }
}

export class Tally {
  new = make("strong");
  own = make("span");
  root = make("p", { className: "lp-tally" }, this.new, " ", this.own);
  /** @type {TallySpec | null} */
  spec = null;

  /** @param {TallySpec} spec */
  update(spec) {
    this.spec = spec;
  }

  /** @param {number} frame */
  show(frame) {
    setText(this.new, atFrame(this.spec?.new ?? [], frame));
    setText(this.own, atFrame(this.spec?.own ?? [], frame));
  }

  /** @param {number | null} moment */
  land(moment) {
    setText(this.new, atFrame(this.spec?.arriving ?? [], Math.floor(moment ?? Infinity)));
  }
}

export class Readouts {
  root = make("dl", { className: "lp-readouts" });
  /** @type {[Element, string[]][]} */
  figures = [];

  /** @param {ReadoutsSpec} spec */
  update({ values, terms }) {
    const entries = Object.entries(values);
    const cells = resize(this.root, entries.length, () => make("div", {}, make("dt"), make("dd")));
    this.figures = entries.map(([label, texts], index) => {
      writeWithTerms(cells[index].children[0], label, terms);
      return [cells[index].children[1], texts];
    });
  }

  /** @param {number} frame */
  show(frame) {
    for (const [figure, texts] of this.figures) setText(figure, atFrame(texts, frame));
  }
}

export class Table {
  root = make("table", { className: "lp-table" });
  /** @type {string[][]} */
  frames = [];

  /** @param {number} frame */
  show(frame) {
    if (this.frames.length) this.root.querySelectorAll("td").forEach((cell, index) => setText(cell, atFrame(this.frames, frame)[index]));
  }

  /** @param {TableSpec} spec */
  update({ header, rows, colours, frames }) {
    this.frames = frames;
    const body = rows.map(([name, ...cells], index) => {
      const heading = make("th", { scope: "row" }, name);
      if (colours[index]) heading.style.borderLeft = `0.5em solid ${colours[index]}`;
      return make("tr", {}, heading, ...cells.map((cell) => make("td", {}, cell)));
    });
    const top = make("tr", {}, ...header.map((name) => make("th", { scope: "col" }, name)));
    this.root.replaceChildren(make("thead", {}, top), make("tbody", {}, ...body));
  }
}
