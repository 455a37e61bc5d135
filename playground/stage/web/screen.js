// Lays a picture out and plays it. It needs no server, so a handout uses it too.
import { Arrival } from "./arrival.js";
import { Board } from "./board.js";
import { part } from "./dom.js";
import { Field } from "./field.js";
import { Group } from "./group.js";
import { Playback } from "./playback.js";
import { explainTerms } from "./terms.js";
import { adopt, tr } from "./words.js";

// Milliseconds. The view skips some of a drag's fits, so that the boundary can show more of them.
const VIEW_LAG_IN_A_DRAG = 70;
const judging = () => [{ kind: "note", title: "", text: tr("Judging the final fit…"), tone: "quiet", frames: [], terms: [], hint: "" }];

export class Screen {
  /** @param {HTMLElement} root @param {Host} host */
  constructor(root, host) {
    this.root = root;
    adopt(root);
    this.board = new Board(host);
    this.board.area.dataset.testid = "plot";
    part(root, "board").append(this.board.root);
    const slots = /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[data-slot]")]);
    this.slots = new Map(slots.map((slot) => [slot.dataset.slot ?? "", new Group(host, slot)]));
    /** What each slot shows, or is about to. @type {Record<string, BlockSpec[]>} */
    this.contents = {};
    this.viewIsDue = false;
    /** @type {PictureSpec | null} */
    this.picture = null;
    this.dragging = false;
    this.revision = 0;
    explainTerms(root);
    this.arrival = new Arrival((moment) => {
      this.board.land(moment);
      this.slots.get("intro")?.blocks[0]?.land?.(moment);
      root.dataset.arriving = String(moment !== null);
    });
    this.playback = new Playback(root, (frame, moving) => {
      this.arrival.finish();
      this.board.show(frame, moving || this.dragging);
      for (const [name, slot] of this.slots) if (name !== "view" || !this.viewIsDue) slot.show(frame, moving || this.dragging);
    });
  }

  /** @param {PictureSpec} picture @param {string} mode See Playback.load. @param {Edit[]} edits Made since the picture was asked for. */
  draw(picture, mode, edits = []) {
    const { root } = this;
    const before = this.picture;
    this.picture = picture;
    this.arrival.finish();
    Object.assign(root.dataset, { layout: picture.layout, view: picture.view });
    part(root, "key").hidden = !picture.board.marks.wrong || !picture.board.field?.response;
    for (const [name, slot] of this.slots) {
      const blocks = picture.slots[name];
      // A pending view stays up, dimmed, unless it was another view.
      if (blocks !== null) this.put(name, blocks ?? []);
      else if (name === "verdict") this.put(name, judging());
      else if (name === "cures" || picture.view !== before?.view) this.put(name, []);
      slot.root.ariaBusy = String(blocks === null);
    }
    this.board.update(picture.board, edits);
    // New points fall on the finished fit.
    const { arrivals } = picture.board.marks;
    const arriving = arrivals.length > 0 && before?.board.marks.arrivals.length === 0;
    this.playback.load(picture.iterations, arriving ? "final" : mode);
    if (arriving) this.arrival.start(arrivals.length);
    if (picture.key !== before?.key) root.dataset.revision = String(++this.revision);
    root.dataset.fittedPoints = String(picture.fitted_points);
  }

  /** @param {UpdateSpec} update */
  update({ slots, bundle }) {
    for (const [name, blocks] of Object.entries(slots)) {
      this.put(name, blocks);
      this.slots.get(name)?.root.setAttribute("aria-busy", "false");
    }
    if (bundle) this.board.setBundle(new Field(bundle));
  }

  /** The verdict was about the scene before this edit. */
  outdate() {
    if (!this.picture || this.picture.slots.verdict !== null) return;
    this.put("verdict", judging());
    this.put("cures", []);
    this.slots.get("verdict")?.root.setAttribute("aria-busy", "true");
  }

  /** The boundary is painted first, and the view in the next frame. @param {string} name @param {BlockSpec[]} blocks */
  put(name, blocks) {
    this.contents[name] = blocks;
    if (name !== "view") return this.fill(name);
    const fillIfDue = () => this.viewIsDue && this.fill(name);
    if (!this.viewIsDue) requestAnimationFrame(() => (this.dragging ? setTimeout(fillIfDue, VIEW_LAG_IN_A_DRAG) : requestAnimationFrame(fillIfDue)));
    this.viewIsDue = true;
  }

  /** @param {string} name */
  fill(name) {
    if (name === "view") this.viewIsDue = false;
    const slot = this.slots.get(name);
    slot?.fill(this.contents[name]);
    slot?.show(this.playback.frame, this.playback.playing || this.dragging);
  }

  /** Draw everything again, after a change of theme. */
  restyle() {
    if (!this.picture) return;
    this.board.backdrop.update(this.picture.board.backdrop);
    this.board.refresh();
    Object.keys(this.contents).forEach((name) => this.fill(name));
    this.playback.draw();
  }

  dispose() {
    this.arrival.finish();
    this.playback.setPlaying(false);
    this.viewIsDue = false;
    this.board.dispose();
    this.slots.forEach((slot) => slot.dispose());
  }
}
