// Play, pause, step, scrub and speed. It never waits for the server.
import { part } from "./dom.js";
import { later, say, tr } from "./words.js";

const SECONDS = 4.5;
const SLOWEST_FRAMES_PER_SECOND = 4;

export const prefersCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Playback {
  /** @param {HTMLElement} root @param {(frame: number, moving: boolean) => void} show */
  constructor(root, show) {
    this.root = root;
    this.show = show;
    /** @type {number[]} */
    this.iterations = [];
    this.position = this.lastTick = this.quietUntil = this.animation = 0;
    this.playing = false;
    this.button = part(root, "play");
    this.scrubber = part(root, "scrub");
    this.speed = part(root, "speed");
    this.button.onclick = () => (this.playing ? this.seek(this.frame) : this.play());
    part(root, "back").onclick = () => this.seek(this.frame - 1);
    part(root, "forward").onclick = () => this.seek(this.frame + 1);
    this.scrubber.oninput = () => this.seek(this.scrubber.valueAsNumber);
    this.setPlaying(false);
  }

  get frame() {
    return Math.floor(this.position);
  }

  get last() {
    return Math.max(this.iterations.length - 1, 0);
  }

  /** @param {number[]} iterations @param {string} mode "replay", "final", "hold", or "same" to carry on. */
  load(iterations, mode) {
    this.iterations = iterations;
    this.scrubber.max = String(this.last);
    this.quietUntil = 0;
    part(this.root, "transport").toggleAttribute("inert", !iterations.length);
    this.root.dataset.plays = String(iterations.length > 0);
    if (mode === "same") this.draw();
    // Before the first step θ is 0, and there is no boundary to see.
    else if (mode === "replay" && !prefersCalm() && this.last > 1) this.play(1);
    else this.seek(mode === "hold" ? 0 : this.last);
    if (mode === "hold" && iterations.length) this.root.dataset.held = "true";
  }

  play(from = this.frame >= this.last ? 0 : this.frame) {
    this.position = from;
    this.setPlaying(true);
    this.draw();
    this.lastTick = performance.now();
    this.animation = requestAnimationFrame((now) => this.tick(now));
  }

  /** @param {number} frame */
  seek(frame) {
    this.position = Math.min(Math.max(frame, 0), this.last);
    this.setPlaying(false);
    this.draw();
  }

  /** Leave the processor to an edit for a moment. */
  makeWay() {
    this.quietUntil = performance.now() + 200;
  }

  /** @param {number} now */
  tick(now) {
    const before = this.frame;
    const rate = Math.max(this.last / SECONDS, SLOWEST_FRAMES_PER_SECOND) * Number(this.speed.value);
    // A slow frame or a hidden tab should not skip the show.
    const elapsed = Math.min(Math.max(now - this.lastTick, 0), 100);
    if (now > this.quietUntil) this.position += (rate * elapsed) / 1000;
    this.lastTick = now;
    if (this.position >= this.last) return this.seek(this.last);
    if (this.frame !== before) this.draw();
    this.animation = requestAnimationFrame((next) => this.tick(next));
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    cancelAnimationFrame(this.animation);
    this.playing = playing;
    Object.assign(this.root.dataset, { playing: String(playing), held: "false" });
    say(this.button.getAttributeNode("aria-label"), playing ? later("Pause") : later("Play"));
  }

  draw() {
    this.show(this.frame, this.playing);
    const iteration = String(this.iterations[this.frame] ?? 0);
    this.scrubber.valueAsNumber = this.frame;
    this.scrubber.ariaValueText = tr("iteration {iteration}", { iteration });
    Object.assign(this.root.dataset, { iteration, ended: String(this.frame >= this.last) });
  }
}
