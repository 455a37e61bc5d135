// The stage: it joins the gestures, the history, the connection and the screen.
import { copy } from "./controls.js";
import { Connection } from "./connection.js";
import { make, part, setText } from "./dom.js";
import { Gestures } from "./gestures.js";
import { Pen } from "./pen.js";
import { Saver } from "./saving.js";
import { Screen } from "./screen.js";
import { Tour } from "./tour.js";
import { later, tr } from "./words.js";

const OFFLINE = later("The server is out of reach. Your edits are kept, and will be fitted when it is back.");

export class Stage {
  /** Everything that it needs from outside is handed to it here, so one page can hold several. @param {HTMLElement} root @param {Surroundings} surroundings */
  constructor(root, { page, templates, transport, history, onConfirmed, covered }) {
    this.root = root;
    this.page = page;
    this.templates = templates;
    /** Where others reach this page, which on the teacher's machine is not what the address bar says. */
    this.address = "";
    this.history = history;
    this.onConfirmed = onConfirmed;
    /** How the newest edit was made. @type {Gesture} */
    this.gesture = {};
    /** Edits that the picture on screen does not show. @type {Edit[]} */
    this.undrawn = [];
    this.replay = true;
    this.noticeTimer = 0;
    this.noticeLasts = false;
    /** What to do once the server has confirmed every edit. @type {(() => void) | null} */
    this.whenSettled = null;
    this.saver = new Saver(transport, this);
    this.connection = new Connection(transport, () => this.ask());
    this.screen = new Screen(root, this);
    this.pen = new Pen(root, this);
    this.tour = new Tour(root, this);
    this.gestures = new Gestures(this.screen.board, this.pen, this, covered);
    part(root, "undo").onclick = () => this.travel("past");
    part(root, "redo").onclick = () => this.travel("future");
    part(root, "clear").onclick = () => this.edit({ op: "clear" });
    part(root, "link").onclick = () => this.copyLink();
    part(root, "decline").onclick = () => this.withdrawOffer();
    part(root, "show-keys").popoverTargetElement = part(root, "keys");
    part(root, "notice").onclick = () => this.notify("");
    this.changed();
  }

  /** The theme's template, with the largest type that stays a little under the stage's own. */
  template() {
    const sizes = this.templates[this.root.dataset.theme ?? "light"];
    const most = 0.84 * parseFloat(getComputedStyle(this.root).fontSize);
    return sizes.findLast(({ layout }) => layout.font.size <= most) ?? sizes[0];
  }

  settled() {
    return this.history.confirmed;
  }

  /** @param {() => void} act */
  onceSettled(act) {
    if (this.settled()) act();
    else this.whenSettled = act;
  }

  /** @param {Edit} edit @param {Gesture} gesture */
  edit(edit, gesture = {}) {
    this.gesture = gesture;
    this.history.add(edit, gesture);
    // Asking for a preset again is asking to see it again, and a slider's last word follows its live fit.
    this.replay ||= edit.op === "preset" || (edit.op === "slide" && edit.name !== "threshold" && !gesture.dragged);
    if (edit.op === "add" || edit.op === "move") {
      this.undrawn.push(edit);
      this.screen.board.sketch(edit);
      this.countPoints();
    }
    this.screen.playback.makeWay();
    this.changed();
  }

  /** A drag has ended, so the studies that it held off may run. */
  release() {
    if (!this.gesture.live) return;
    this.gesture = { dragged: true };
    this.changed();
  }

  /** @param {"past" | "future"} direction */
  travel(direction) {
    if (this.history.travel(direction)) this.jumped();
  }

  /** @param {Version} version */
  goTo(version) {
    this.history.replace(version);
    this.jumped();
  }

  jumped() {
    this.connection.stop();
    [this.history.sent, this.undrawn, this.gesture] = [0, [], {}];
    this.changed();
  }

  changed() {
    // A notice about the last step, such as what Undo would bring back, is now out of date.
    if (!this.noticeLasts) this.notify("");
    this.withdrawOffer();
    this.tour.stop();
    this.screen.outdate();
    Object.assign(this.root.dataset, { settled: "false", kept: "false" });
    part(this.root, "undo").disabled = !this.history.past.length;
    part(this.root, "redo").disabled = !this.history.future.length;
    this.connection.send();
  }

  ask() {
    const state = this.history.state();
    this.history.sent = state.edits.length;
    const asked = { edits: new Set(this.undrawn), replay: this.replay, gesture: this.gesture };
    const body = { page: this.page, ...state, live: Boolean(this.gesture.live) };
    return { body, receive: (/** @type {Json} */ message) => this.receive(message, asked) };
  }

  /** @param {Json} message @param {Asked} asked */
  receive({ edited, picture, update, progress, failed, refused, offline }, asked) {
    const bar = part(this.root, "progress");
    bar.hidden = progress === undefined;
    if (progress) bar.value = progress;
    else bar.removeAttribute("value");
    if (offline || part(this.root, "notice").textContent === tr(OFFLINE)) this.notify(offline ? tr(OFFLINE) : "");
    if (failed || refused) this.notify(failed ?? tr("The server refused this scene, so try Undo. {reason}", { reason: refused.slice(0, 200) }));
    if (edited) {
      this.history.confirm(edited);
      if (edited.notice) this.notify(edited.notice);
      this.onConfirmed();
      const act = this.whenSettled;
      this.whenSettled = null;
      if (act) this.onceSettled(act);
    }
    if (picture) this.draw(picture, asked);
    if (update) this.screen.update(update);
  }

  /** @param {PictureSpec} picture @param {Asked} asked */
  draw(picture, { gesture, replay, edits }) {
    const before = this.screen.picture;
    const news = replay || picture.key !== before?.key || picture.after_edit !== before.after_edit;
    const mode = picture.after_edit === "replay" && gesture.dragged ? "final" : picture.after_edit;
    this.replay &&= !replay;
    this.undrawn = this.undrawn.filter((edit) => !edits.has(edit));
    this.screen.dragging = Boolean(gesture.live);
    this.pen.update(picture.pen);
    this.screen.draw(picture, news ? mode : "same", this.undrawn);
    if (this.settled()) this.gestures.sketcher.wipe();
    this.tour.update(picture.tour);
    this.countPoints();
    this.root.dataset.settled = String(!this.connection.expecting);
  }

  countPoints() {
    const { picture, board } = this.screen;
    if (!picture) return;
    // Of a very large scene only a sample is drawn.
    const unsampled = picture.training_points - picture.board.marks.training;
    this.root.dataset.points = String(unsampled + board.marks.list.filter(({ test }) => !test).length);
  }

  copyLink() {
    const { link, now } = this.history;
    if (!this.settled()) this.notify(tr("The last edit is still on its way. Try again in a moment."));
    else if (!link) this.notify(tr("This scene is too large for a link. Save the scene file from the Share menu instead."));
    else if (!copy(this.address + link)) this.notify(tr("Copy the address from the browser's bar: it holds this scene."));
    else if (now.scene?.panels.some((/** @type {Json} */ panel) => panel.frozen)) this.notify(tr("Link copied. It holds the points, every setting, and the points of the frozen panels in Side by side."));
    else this.notify(tr("Link copied. It holds the points and every setting."));
  }

  /** @param {string} file One of those that Python writes from the scene. @param {SavedAs} as */
  save(file, as = { name: file, done: "" }) {
    this.saver.save({ page: this.page, ...this.history.state(), file }, as);
  }

  /** Save what is on screen. @param {string} name Its ending is the format. @param {Json} wanted See exports/figures.py. */
  saveFigure(name, wanted) {
    const figure = { ...wanted, held: this.root.dataset.held === "true" };
    this.saver.saveFigure({ page: this.page, ...this.history.state(), figure }, name, this.screen);
  }

  /** Offer an earlier scene, until the user starts on this one. @param {string} when @param {string} title @param {() => void} accept */
  offer(when, title, accept) {
    part(this.root, "offered").replaceChildren(make("small", {}, tr("Last time, {when}", { when })), title);
    part(this.root, "continue").onclick = accept;
    part(this.root, "offer").hidden = false;
  }

  withdrawOffer() {
    part(this.root, "offer").hidden = true;
  }

  /** @param {string} text @param {boolean} lasts Whether it stays up through further edits. */
  notify(text, lasts = text === tr(OFFLINE)) {
    this.noticeLasts = lasts;
    setText(part(this.root, "notice"), text);
    clearTimeout(this.noticeTimer);
    // In bytes, since one Chinese character takes about as long to read as three letters.
    if (text && text !== tr(OFFLINE)) this.noticeTimer = setTimeout(() => this.notify(""), 3000 + 70 * new Blob([text]).size);
  }

  dispose() {
    this.connection.stop();
    this.saver.stop();
    this.tour.stop();
    this.history.sent = 0;
    this.screen.dispose();
  }
}
