// Runs the stage in its frame. The kernel owns the scene, so a reload loses nothing, and Python can change it too.
import { part } from "../../stage/web/dom.js";
import { History } from "../../stage/web/history.js";
import { chooseLanguage, offerLanguages } from "../../stage/web/languages.js";
import { freeKeysAfterClicks, offerMore, offerPresenting, pressShortcut } from "../../stage/web/shortcuts.js";
import { Stage } from "../../stage/web/stage.js";
import { given, root } from "../../stage/web/unpacking.js";
import { later, tr } from "../../stage/web/words.js";
import { commTransport } from "./comm.js";

const THEME_MILLISECONDS = 500;
const BUSY = later("The kernel is busy. Your edits will be fitted when it is free.");

const frame = /** @type {CellFrame} */ (frameElement);
const { model } = frame;
const { templates, languages } = JSON.parse(given);
const comm = commTransport(model);

/** The scene that the kernel last confirmed, until something else is sent. @type {Json | null} */
let agreed = null;
/** Whether the scene has been edited here since the notebook was last told. */
let untold = false;
let ownChange = "";

chooseLanguage(languages);
root.dataset.page = "home";
const stage = new Stage(root, {
  page: "home",
  templates,
  async *transport(ask, signal) {
    // Edits go onto the kernel's scene, which a cell may have changed since. Undo has to bring its own.
    const scene = ask.scene === agreed ? null : ask.scene;
    untold ||= Boolean(scene || ask.edits.length);
    agreed = null;
    for await (const message of comm({ ...ask, scene }, signal)) {
      if (message.waiting || part(root, "notice").textContent === tr(BUSY)) stage.notify(message.waiting ? tr(BUSY) : "", true);
      yield message;
    }
  },
  history: new History({ read: () => null, write: () => false }, ""),
  covered: () => false,
  onConfirmed() {
    agreed = stage.history.now.scene;
    if (!untold || stage.gesture.live) return;
    untold = false;
    model.set("_change", (ownChange = String(Math.random())));
    model.save_changes();
  },
});

function followKernel() {
  if (model.get("_change") === ownChange) return;
  if (stage.settled()) stage.history.beginStep();
  stage.history.confirmed = false;
  stage.changed();
}

/** Light text means a dark notebook. Hosts share no event for a change of theme, so this is polled. */
function followTheme() {
  const [red, green, blue] = getComputedStyle(frame).color.match(/[\d.]+/g)?.map(Number) ?? [];
  const theme = red + green + blue > 3 * 128 ? "dark" : "light";
  if (root.dataset.theme === theme) return;
  root.dataset.theme = theme;
  stage.screen.restyle();
}

model.on("change:_change", followKernel);
addEventListener("pagehide", () => {
  model.off("change:_change", followKernel);
  stage.dispose();
});
addEventListener("keydown", (event) => pressShortcut(root, event));
new ResizeObserver(() => root.dataset.room === "hall" || (frame.style.height = `${root.offsetHeight}px`)).observe(root);
followTheme();
setInterval(followTheme, THEME_MILLISECONDS);
freeKeysAfterClicks(root);
offerPresenting(root, () => stage.screen.restyle());
offerLanguages(stage, languages);
offerMore(root, false, () => {});
