// Buttons, lists and sliders. Each sends the edit that Python attached to it.
import { make, resize, setText } from "./dom.js";
import { writeWithTerms } from "./terms.js";
import { tr } from "./words.js";

/** @param {Host} host @param {OptionSpec} choice */
const choose = (host, choice) => host.edit(choice.edit, { aside: !choice.undoable });

export class Buttons {
  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.root = make("div", { role: "group" });
  }

  /** @param {ButtonsSpec} spec */
  update({ label, options, style, name }) {
    Object.assign(this.root, { className: `lp-buttons lp-${style}`, ariaLabel: label }).dataset.name = name;
    resize(this.root, options.length, () => make("button")).forEach((button, index) => {
      const choice = options[index];
      setText(button, choice.text);
      button.dataset.name = `${name} ${index}`;
      button.disabled = choice.disabled;
      button.ariaPressed = choice.chosen === null ? null : String(choice.chosen);
      button.ariaKeyShortcuts = choice.shortcut || null;
      button.onclick = () => choose(this.host, choice);
    });
  }
}

export class Select {
  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.caption = make("span", { className: "lp-caption" });
    this.list = make("select");
    this.root = make("label", { className: "lp-select" }, this.caption, this.list);
  }

  /** @param {SelectSpec} spec */
  update({ label, options, placeholder, caption, name }) {
    setText(this.caption, caption ?? label);
    Object.assign(this.list, { ariaLabel: label }).dataset.name = name;
    const texts = [placeholder, ...options.map((choice) => choice.text)];
    resize(this.list, texts.length, () => make("option")).forEach((option, index) => {
      setText(option, texts[index]);
      option.hidden = option.disabled = index === 0;
    });
    this.list.selectedIndex = options.findIndex((choice) => choice.chosen) + 1;
    this.list.onchange = () => choose(this.host, options[this.list.selectedIndex - 1]);
  }
}

export class Slider {
  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.caption = make("span");
    this.reading = make("b", { ariaHidden: "true" });
    this.hint = make("div", { className: "lp-caption" });
    this.input = make("input", { type: "range", min: "1" });
    const heading = make("div", { className: "lp-reading" }, this.caption, this.reading);
    // A finger cannot land on one stop among a hundred.
    this.nudges = [-1, 1].map((by) => make("button", { className: "lp-nudge", onclick: () => this.nudge(by) }, by < 0 ? "−" : "+"));
    this.root = make("div", { className: "lp-slider" }, heading, this.nudges[0], this.input, this.nudges[1], this.hint);
    /** How often the gesture in progress has moved the thumb. */
    this.moves = 0;
  }

  /** @param {SliderSpec} spec */
  update(spec) {
    const { input } = this;
    writeWithTerms(this.caption, spec.label, spec.terms);
    this.nudges.forEach((button, up) => Object.assign(button, { ariaLabel: up ? tr("Raise {name}", { name: spec.label }) : tr("Lower {name}", { name: spec.label }), disabled: spec.disabled }));
    setText(this.hint, spec.hint);
    Object.assign(input, { ariaLabel: spec.label, max: spec.values.length, disabled: spec.disabled }).dataset.name = spec.name;
    // An answer to an older position must not pull the thumb back.
    if (this.host.settled()) {
      input.valueAsNumber = spec.position + 1;
      this.read(spec.text);
    }
    const edit = () => ({ op: "slide", name: spec.name, value: spec.values[input.valueAsNumber - 1] });
    input.oninput = () => {
      this.read(spec.texts[input.valueAsNumber - 1]);
      this.host.edit(edit(), { continues: this.moves++ > 0, live: true, dragged: true });
    };
    // A drag that ends where it began fires no change.
    input.onchange = input.onpointerup = input.onpointercancel = () => {
      if (this.moves) this.host.edit(edit(), { continues: true, dragged: this.moves > 1 });
      this.moves = 0;
    };
  }

  /** @param {number} stops */
  nudge(stops) {
    this.input.valueAsNumber += stops;
    for (const type of ["input", "change"]) this.input.dispatchEvent(new Event(type));
  }

  /** @param {string} text */
  read(text) {
    setText(this.reading, text);
    this.input.ariaValueText = text;
  }
}

export class Copy {
  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.root = make("button");
  }

  /** @param {CopySpec} spec */
  update({ label, text, done }) {
    setText(this.root, label);
    this.root.onclick = () => this.host.notify(copy(text) ? done || tr("Copied: {text}", { text }) : text);
  }
}

/** navigator.clipboard is missing on a classroom's plain-HTTP address, where this still works. @param {string} text */
export function copy(text) {
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return copied;
}
