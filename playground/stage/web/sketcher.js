// Drawing a line on the plot. It is shown at once, and sent when the pointer lifts.

const SVG = "http://www.w3.org/2000/svg";
const STEP_PIXELS = 5;

export class Sketcher {
  /** @param {import("./board.js").Board} board @param {import("./pen.js").Pen} pen @param {Host} host */
  constructor(board, pen, host) {
    this.board = board;
    this.pen = pen;
    this.host = host;
    this.drawing = false;
    this.ink = document.createElementNS(SVG, "polyline");
    const sheet = document.createElementNS(SVG, "svg");
    sheet.classList.add("lp-ink");
    sheet.append(this.ink);
    board.area.append(sheet);
  }

  /** @param {PointerEvent} down */
  press(down) {
    const { board } = this;
    const { area } = board;
    const line = [board.toPixels(board.spotOf(down))];
    this.drawing = true;
    area.setPointerCapture(down.pointerId);
    area.onpointermove = (event) => {
      const [[x, y], [lastX, lastY]] = [board.toPixels(board.spotOf(event)), line[line.length - 1]];
      if (event.pointerId !== down.pointerId || Math.hypot(x - lastX, y - lastY) < STEP_PIXELS) return;
      line.push([x, y]);
      this.ink.setAttribute("points", line.join(" "));
    };
    area.onpointerup = area.onpointercancel = (event) => {
      if (event.pointerId !== down.pointerId) return;
      area.onpointermove = area.onpointerup = area.onpointercancel = null;
      this.drawing = false;
      if (event.type === "pointerup") this.send(line.map((pixels) => board.fromPixels(pixels)));
      else this.wipe();
    };
  }

  /** @param {Spot[]} spots */
  send(spots) {
    this.host.edit({ op: "draw", spots: spots.map((spot) => this.pen.round(spot)) });
  }

  /** The picture has taken the line over. */
  wipe() {
    if (!this.drawing) this.ink.removeAttribute("points");
  }
}
