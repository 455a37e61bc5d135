// Pointer and keyboard on the plot: add, move, spray and erase.
import { make } from "./dom.js";
import { TOUCH_SLACK_PIXELS } from "./probe.js";
import { Sketcher } from "./sketcher.js";
import { later, say } from "./words.js";

const BRUSH_PIXELS = 26;
const GRAB_MILLISECONDS = 250;
const SPRAY_MILLISECONDS = 45;
/** @type {Record<string, Spot>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Gestures {
  /** @param {import("./board.js").Board} board @param {import("./pen.js").Pen} pen @param {Host} host @param {() => boolean} covered */
  constructor(board, pen, host, covered) {
    this.covered = covered;
    this.board = board;
    this.pen = pen;
    this.host = host;
    this.sketcher = new Sketcher(board, pen, host);
    /** Whether the gesture in progress has made its undo step. */
    this.begun = false;
    /** The point that is being moved. @type {{spot: Spot, label: number} | null} */
    this.held = null;
    /** @type {Spot | null} */
    this.cursor = null;
    this.crosshair = make("div", { className: "lp-crosshair" });
    const { area } = board;
    area.append(this.crosshair);
    Object.assign(area, { tabIndex: 0, role: "application" });
    area.ariaLabel = "";
    say(area.getAttributeNode("aria-label"), later("Plot. Arrow keys move the cursor, Enter uses the tool, M moves one and Delete erases one."));
    // An image's children are hidden from screen readers.
    board.backdrop.root.role = "group";
    area.onpointerdown = (event) => this.press(event);
    area.onkeydown = (event) => this.key(event);
    area.onfocus = () => this.point(this.cursor ?? board.fromPixels([board.width / 2, board.height / 2]), false);
    area.onblur = () => {
      this.finish();
      board.hover(null);
    };
    // A finger scrolls the page, unless it holds a brush or has begun to move a point.
    const claim = (/** @type {TouchEvent} */ event) => {
      if (pen.usable && event.cancelable && (this.begun || ["spray", "erase"].includes(pen.tool))) event.preventDefault();
    };
    for (const type of /** @type {const} */ (["touchstart", "touchmove"])) area.addEventListener(type, claim, { passive: false });
  }

  /** @param {Spot} spot @param {boolean} coarse */
  under(spot, coarse) {
    const [mark] = this.board.marks.near(spot, this.board.marks.radius + (coarse ? 9 : 3));
    return mark ? { spot: /** @type {Spot} */ ([mark.x, mark.y]), label: mark.label } : null;
  }

  /** @param {PointerEvent} down */
  press(down) {
    // The click that closes a menu is not meant for the plot.
    if (!this.pen.usable || !down.isPrimary || down.button === 1 || this.covered()) return;
    if (this.pen.spec?.sketches) return this.sketcher.press(down);
    const { board } = this;
    const touch = down.pointerType === "touch";
    const tool = down.button === 2 ? "erase" : this.pen.tool;
    let spot = board.spotOf(down);
    let [moved, spraying] = [false, 0];
    this.finish();
    board.area.setPointerCapture(down.pointerId);

    if (tool === "erase") this.erase(spot, down.button === 2 ? 1 : Infinity);
    else if (tool === "spray") {
      this.spray(spot);
      spraying = setInterval(() => this.spray(spot), SPRAY_MILLISECONDS);
    } else this.held = this.under(spot, touch) ?? (touch ? null : this.add(spot));

    board.area.onpointermove = (event) => {
      const [across, along] = [Math.abs(event.clientX - down.clientX), Math.abs(event.clientY - down.clientY)];
      if (event.pointerId !== down.pointerId || (!moved && Math.hypot(across, along) <= (touch ? TOUCH_SLACK_PIXELS : 3))) return;
      // A quick flick up or down is a scroll, even when it starts on a point.
      if (touch && !moved && along > across && event.timeStamp - down.timeStamp < GRAB_MILLISECONDS) this.held = null;
      moved = true;
      spot = board.spotOf(event);
      if (tool === "erase") this.erase(spot, Infinity);
      else this.move(spot);
    };
    board.area.onpointerup = board.area.onpointercancel = (event) => {
      if (event.pointerId !== down.pointerId) return;
      clearInterval(spraying);
      board.area.onpointermove = board.area.onpointerup = board.area.onpointercancel = null;
      // A tap, or a click on top of another point, is known to be one only now. A long press only reads h.
      if (event.type === "pointerup" && !moved && !this.begun && tool !== "erase" && !board.probe.pressed) this.add(spot);
      this.finish();
    };
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const { board, cursor } = this;
    if (!cursor || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      const step = (event.shiftKey ? 0.005 : 0.025) * board.width;
      const [[x, y], [right, down]] = [board.toPixels(cursor), ARROWS[event.key]];
      const spot = board.fromPixels([x + right * step, y + down * step]);
      this.point(spot, true);
      this.move(spot);
    } else if (this.pen.spec?.sketches) {
      if (event.key !== "Enter") return;
      this.sketcher.send([cursor]);
    } else if (this.pen.usable && ["Enter", "m", "M", "Delete", "Backspace"].includes(event.key)) {
      const [mark] = board.marks.near(cursor, BRUSH_PIXELS);
      if (this.held) this.finish();
      else if (event.key.toLowerCase() === "m") {
        if (mark) this.point((this.held = { spot: [mark.x, mark.y], label: mark.label }).spot, true);
      } else {
        if (event.key === "Enter" && this.pen.tool !== "erase") this.add(cursor);
        else this.erase(cursor, 1);
        this.finish();
      }
    } else return;
    this.crosshair.classList.toggle("lp-holding", this.held !== null);
    event.preventDefault();
  }

  /** @param {Spot} spot @param {boolean} probing */
  point(spot, probing) {
    this.cursor = spot;
    this.crosshair.style.translate = this.board.toPixels(spot).map((pixels) => `${pixels}px`).join(" ");
    if (probing) this.board.hover(spot);
  }

  /** @param {Spot} spot @param {number} label */
  snap([x, y], label) {
    return this.board.inside(this.pen.round([x, this.pen.spec?.rails[label] ?? y]));
  }

  /** @param {Edit} edit @param {boolean} live */
  send(edit, live) {
    this.host.edit(edit, { continues: this.begun, live, dragged: live });
    this.begun = true;
    if (live && this.board.probe.down) this.board.probe.cancel();
  }

  /** @param {Spot} place @param {boolean} live */
  add(place, live = false) {
    const label = this.pen.labelAt(place);
    const spot = this.snap(place, label);
    this.send({ op: "add", spots: [spot], label, test: this.pen.tool === "test" }, live);
    return { spot, label };
  }

  /** @param {Spot} place */
  move(place) {
    if (!this.held) return;
    const to = this.snap(place, this.held.label);
    this.send({ op: "move", ...this.held, to }, true);
    this.held.spot = to;
  }

  /** @param {Spot} centre */
  spray(centre) {
    const [x, y] = this.board.toPixels(centre);
    const [radius, angle] = [BRUSH_PIXELS * Math.sqrt(Math.random()), 2 * Math.PI * Math.random()];
    this.add(this.board.fromPixels([x + radius * Math.cos(angle), y + radius * Math.sin(angle)]), true);
  }

  /** @param {Spot} centre @param {number} most */
  erase(centre, most) {
    const reach = most === 1 ? BRUSH_PIXELS : this.board.marks.radius + 8;
    for (const { x, y, label } of this.board.marks.near(centre, reach).slice(0, most)) {
      this.send({ op: "move", spot: [x, y], label, to: null }, true);
    }
  }

  finish() {
    if (this.begun) this.host.release();
    [this.begun, this.held] = [false, null];
  }
}
