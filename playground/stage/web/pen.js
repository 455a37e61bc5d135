// The class to place and the tool in hand.
import { make, part, resize, setText } from "./dom.js";

export class Pen {
  /** @param {HTMLElement} root @param {Host} host */
  constructor(root, host) {
    this.root = root;
    this.label = 0;
    this.tool = "add";
    /** @type {PenSpec | null} */
    this.spec = null;
    this.tools = /** @type {HTMLButtonElement[]} */ ([...root.querySelectorAll("button[data-tool]")]);
    for (const button of this.tools) button.onclick = () => this.take(this.label, button.dataset.tool);
    part(root, "add-class").onclick = () => {
      this.awaited = this.spec?.looks.length ?? 0;
      host.edit({ op: "add_class" });
    };
    /** A class that was just asked for, to be chosen when it arrives. */
    this.awaited = 0;
  }

  /** @param {PenSpec} spec */
  update(spec) {
    const { root } = this;
    // On a phone, the button that starts a sketch is far below the plot.
    if (spec.sketches && this.spec?.sketches === false) root.scrollIntoView();
    this.spec = spec;
    Object.assign(part(root, "pen"), { disabled: spec.locked, hidden: spec.hidden });
    Object.assign(root.dataset, { pen: spec.hidden ? "hidden" : "shown", manyClasses: String(spec.looks.length > 2) });
    part(root, "clear").disabled = !spec.can_clear;
    part(root, "palette").hidden = spec.looks.length < 2 || spec.rails.length > 0;
    part(root, "rails").hidden = !spec.rails.length;
    part(root, "add-class").hidden = !spec.can_add_class;
    part(root, "test-tool").hidden = !spec.can_place_test;
    const template = /** @type {HTMLTemplateElement} */ (root.querySelector("template"));
    const create = () => make("button", {}, template.content.cloneNode(true));
    resize(part(root, "classes"), spec.looks.length, create).forEach((button, label) => {
      const { name, colour, path } = spec.looks[label];
      button.style.setProperty("--class", colour);
      button.querySelector("path")?.setAttribute("d", path);
      setText(button.children[1], (button.title = name));
      button.ariaKeyShortcuts = String(label + 1);
      button.onclick = () => this.take(label, this.tool === "erase" ? "add" : this.tool);
    });
    if (this.awaited && this.awaited < spec.looks.length) [this.label, this.awaited] = [this.awaited, 0];
    this.take(Math.min(this.label, spec.looks.length - 1), spec.hidden || (this.tool === "test" && !spec.can_place_test) ? "add" : this.tool);
  }

  /** @param {number} label @param {string} tool */
  take(label, tool = "add") {
    [this.label, this.tool] = [label, tool];
    [...part(this.root, "classes").children].forEach((button, each) => (button.ariaPressed = String(each === label)));
    for (const button of this.tools) button.ariaPressed = String(button.dataset.tool === tool);
    this.root.dataset.tool = this.spec?.locked ? "none" : this.spec?.sketches ? "sketch" : tool;
  }

  get usable() {
    return this.spec !== null && !this.spec.locked;
  }

  /** The class of a new point: the nearest rail's, or else the one in hand. @param {Spot} spot */
  labelAt([, y]) {
    const gaps = this.spec?.rails.map((rail) => Math.abs(rail - y)) ?? [];
    return gaps.length ? gaps.indexOf(Math.min(...gaps)) : this.label;
  }

  /** @param {Spot} spot */
  round(spot) {
    const rounded = (/** @type {number} */ value, /** @type {number} */ axis) => {
      const decimals = this.spec?.decimals[axis] ?? 0;
      return Number(`${Math.round(value * 10 ** decimals)}e${-decimals}`);
    };
    return /** @type {Spot} */ (spot.map(rounded));
  }
}
