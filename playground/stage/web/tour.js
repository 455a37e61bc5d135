// Plays the tour that Python wrote. It makes real edits, and ends as soon as the user does anything else.
import { part, setText } from "./dom.js";
import { later, say } from "./words.js";

export class Tour {
  /** @param {HTMLElement} root @param {Host} host */
  constructor(root, host) {
    this.root = root;
    this.host = host;
    /** @type {BeatSpec[]} */
    this.beats = [];
    /** The beat that is showing, or −1. */
    this.at = -1;
    this.timer = 0;
    /** Whether the beat's edit is still to be drawn. */
    this.waiting = false;
    this.button = part(root, "tour");
    this.button.onclick = () => this.goTo(this.at < 0 ? 0 : -1);
    root.addEventListener("keydown", ({ key }) => key === "Escape" && this.stop());
  }

  /** A picture has been drawn. A beat's time counts from then, however slow the server is. @param {BeatSpec[]} beats */
  update(beats) {
    this.beats = beats;
    this.button.hidden = !beats.length;
    if (!this.waiting || !this.host.settled()) return;
    this.waiting = false;
    this.timer = setTimeout(() => this.goTo(this.at + 1), 1000 * beats[this.at].seconds);
  }

  /** @param {number} index */
  goTo(index) {
    clearTimeout(this.timer);
    const beat = this.beats[index];
    // An edit stops the tour, so its own is made first.
    this.at = -1;
    if (beat) this.host.edit(beat.edit, { continues: index > 0 });
    [this.at, this.waiting] = [beat ? index : -1, Boolean(beat)];
    say(this.button.firstChild, beat ? later("Stop the tour") : later("Show me"));
    setText(part(this.root, "subtitle"), beat?.text ?? "");
    Object.assign(this.root.dataset, { touring: String(Boolean(beat)), suspense: String(Boolean(beat?.suspense)) });
    this.root.querySelector("[data-pointed]")?.removeAttribute("data-pointed");
    if (beat) this.root.querySelector(`[data-name="${beat.control}"]`)?.setAttribute("data-pointed", "");
  }

  stop() {
    if (this.at >= 0) this.goTo(-1);
  }
}
