// Where the user is asking for h: under the mouse, or under a finger that has rested there.

const LONG_PRESS_MILLISECONDS = 450;
export const TOUCH_SLACK_PIXELS = 8;

export class Probe {
  /** @param {HTMLElement} area @param {(event: PointerEvent | null) => void} read */
  constructor(area, read) {
    /** The touch that may become a long press. @type {PointerEvent | null} */
    this.down = null;
    /** Whether the latest touch did. */
    this.pressed = false;
    this.timer = 0;
    this.read = read;
    area.addEventListener("pointerdown", (event) => {
      this.cancel();
      if (event.pointerType !== "touch") return;
      this.down = event;
      this.timer = setTimeout(() => ((this.pressed = true), read(event)), LONG_PRESS_MILLISECONDS);
    });
    area.addEventListener("pointermove", (event) => {
      if (this.pressed || (!event.buttons && event.pointerType !== "touch")) return read(event);
      const { clientX, clientY } = this.down ?? event;
      if (Math.hypot(event.clientX - clientX, event.clientY - clientY) > TOUCH_SLACK_PIXELS) this.cancel();
    });
    // A finger leaves when it is lifted, or when it starts to scroll.
    area.addEventListener("pointerleave", () => this.cancel());
    area.addEventListener("touchmove", (event) => this.pressed && event.cancelable && event.preventDefault(), { passive: false });
    area.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  cancel() {
    clearTimeout(this.timer);
    [this.down, this.pressed] = [null, false];
    this.read(null);
  }
}
