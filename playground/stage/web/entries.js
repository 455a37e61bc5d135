// An assignment's blocks: its question, the boxes to type in, and the button that saves the answers.
import { make, setText } from "./dom.js";

const MATHML = "http://www.w3.org/1998/Math/MathML";

/** @param {any} piece Text, or [tag, attributes, pieces]. @returns {Node | string} */
function build(piece) {
  if (typeof piece === "string") return piece;
  const [tag, attributes, children] = piece;
  const element = document.createElementNS(MATHML, tag);
  for (const name in attributes) element.setAttribute(name, attributes[name]);
  element.append(...children.map(build));
  return element;
}

export class Question {
  root = make("p", { className: "lp-note lp-question", tabIndex: 0 });
  shown = "";

  /** @param {QuestionSpec} spec */
  update(spec) {
    if (this.shown === (this.shown = JSON.stringify(spec))) return;
    this.root.replaceChildren(make("strong", {}, spec.title), " ", ...spec.pieces.map(build));
  }
}

export class Entry {
  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.line = make("input", { autocomplete: "off", required: true });
    this.lines = make("textarea", { rows: 3 });
    this.button = make("button");
    this.root = make("form", { className: "lp-entry lp-primary" });
  }

  /** @param {EntrySpec} spec */
  update({ label, text, edit, longest, button }) {
    const box = button ? this.line : this.lines;
    if (!box.isConnected) this.root.replaceChildren(box, ...(button ? [this.button] : []));
    Object.assign(box, { ariaLabel: label, placeholder: label, maxLength: longest });
    setText(this.button, button);
    // An answer to older keys must not take back the newer ones.
    if (!button && this.host.settled() && box.value !== text) box.value = text;
    // The box has its own undo, and the stage's must not take a paragraph with it.
    this.lines.oninput = () => this.host.edit({ ...edit, text: box.value }, { aside: true });
    this.root.onsubmit = (event) => {
      event.preventDefault();
      this.host.edit({ ...edit, text: box.value });
    };
  }
}

export class Save {
  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.button = make("button");
    this.root = make("div", { className: "lp-primary" }, this.button);
  }

  /** @param {SaveSpec} spec */
  update({ label, file, name, done }) {
    setText(this.button, label);
    this.button.onclick = () => this.host.save?.(file, { name, done });
  }
}
