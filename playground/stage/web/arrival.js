// Times the fall of the new points onto the plot.
import { prefersCalm } from "./playback.js";

const SECONDS = 3.5;

export class Arrival {
  /** @param {(moment: number | null) => void} show Is given a place among the arrivals, and null when all have landed. */
  constructor(show) {
    this.show = show;
    this.animation = 0;
  }

  /** @param {number} moments */
  start(moments) {
    if (prefersCalm()) return;
    const begun = performance.now();
    const tick = () => {
      const moment = (moments * (performance.now() - begun)) / (1000 * SECONDS);
      if (moment >= moments) return this.finish();
      this.animation = requestAnimationFrame(tick);
      this.show(moment);
    };
    tick();
  }

  finish() {
    if (!this.animation) return;
    cancelAnimationFrame(this.animation);
    this.animation = 0;
    this.show(null);
  }
}
