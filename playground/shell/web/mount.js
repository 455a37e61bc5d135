// Where the stage meets Streamlit and the address bar. Streamlit calls this again on every rerun.
import { make, part } from "../../stage/web/dom.js";
import { History } from "../../stage/web/history.js";
import { freeKeysAfterClicks, offerPresenting, pressShortcut } from "../../stage/web/shortcuts.js";
import { Stage } from "../../stage/web/stage.js";
import { httpTransport } from "./http.js";

const HOME = "home";
const LINK = "#scene=";

/** Each page's history outlives its stage, so a visit to a lesson loses nothing. @type {Map<string, History>} */
const histories = new Map();
/** @type {{stage: Stage, mounting: Mounting} | null} */
let current = null;
let commands = { outbox: "", done: 0 };
let reported = "";
let arrivalNotice = "";
let addressTimer = 0;
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
let justReloaded = arrival?.type === "reload";

/** @param {string} page */
function historyOf(page) {
  const history = histories.get(page) ?? new History(sessionStorage, `logistic-playground ${page}`);
  histories.set(page, history);
  return history;
}

/** @param {Mounting} mounting */
export function mount(mounting) {
  const { data, parentElement } = mounting;
  if (current?.stage.page !== data.page) {
    current?.stage.dispose();
    current = { mounting, stage: create(mounting) };
    reported = "";
  }
  current.mounting = mounting;
  const { stage } = current;
  stage.address = data.address;
  if (stage.root.parentElement !== parentElement) parentElement.append(stage.root);
  const theme = getComputedStyle(parentElement).colorScheme === "dark" ? "dark" : "light";
  if (stage.root.dataset.theme !== theme) {
    stage.root.dataset.theme = theme;
    stage.screen.restyle();
  }
  if (data.page !== HOME) return;
  followAddress();
  runCommands(stage, data);
  report();
}

/** @param {Mounting} mounting */
function create({ data }) {
  const root = /** @type {HTMLElement} */ (make("div", { innerHTML: data.markup }).firstElementChild);
  root.dataset.page = data.page === HOME ? HOME : "lesson";
  const stage = new Stage(root, {
    page: data.page,
    templates: data.templates,
    transport: httpTransport(`${data.route}/picture`),
    history: historyOf(data.page),
    covered: () => document.querySelector('[data-testid="stPopoverBody"]') !== null,
    onConfirmed: () => {
      root.dataset.kept = "false";
      clearTimeout(addressTimer);
      // Browsers limit how often the address may change.
      addressTimer = setTimeout(settle, 120);
    },
  });
  stage.notify(arrivalNotice);
  arrivalNotice = "";
  freeKeysAfterClicks(root);
  offerPresenting(root, () => stage.screen.restyle());
  part(root, "reset").onclick = () => stage.startOver();
  part(root, "open").onclick = () => {
    const { link } = stage.history;
    if (!link) return stage.notify("This scene is too large to carry over.");
    historyOf(HOME).add({ op: "open_link", link }, false);
    arrivalNotice = "This is the lesson's scene. Undo brings back your own points.";
    current?.mounting.setTriggerValue("leave", true);
  };
  return stage;
}

/** Open the link in the address bar, unless we wrote it there. */
function followAddress() {
  const stage = current?.stage;
  if (stage?.page !== HOME) return;
  const { history } = stage;
  // A reload can overtake a write to the address bar, and so arrive with an earlier address.
  if (justReloaded && history.hadAddress(location.hash)) history.noteAddress(location.hash);
  justReloaded = false;
  // Back can return to an address that we wrote long ago, which is no reason to roll the scene back.
  const ours = location.hash === history.address || (window.history.state?.playground && history.now.scene);
  if (location.hash.startsWith(LINK) && !ours) {
    history.noteAddress(location.hash);
    const first = !history.now.scene;
    stage.edit({ op: "open_link", link: location.hash }, { continues: first });
    if (!first) stage.notify("Undo brings back the scene that you had before this link.");
  } else if (location.hash !== history.link && stage.settled()) writeAddress(history);
}

/** @param {History} history */
function writeAddress(history) {
  history.noteAddress(history.link ?? "");
  const state = { ...window.history.state, playground: true };
  window.history.replaceState(state, "", location.pathname + location.search + history.address);
}

function settle() {
  if (!current) return;
  const { stage } = current;
  if (stage.page === HOME && stage.root.isConnected) writeAddress(stage.history);
  if (!stage.history.keep()) stage.notify("This scene is too large for the browser to keep. Save the scene file before you reload.");
  stage.root.dataset.kept = String(stage.settled());
  if (stage.page === HOME) report();
}

/** Carry out the menus' commands, each once. @param {Stage} stage @param {Mounting["data"]} data */
function runCommands(stage, { outbox, commands: waiting }) {
  if (outbox !== commands.outbox) commands = { outbox, done: 0 };
  for (const { number, edit, notice, image } of waiting.filter((command) => command.number > commands.done)) {
    commands.done = number;
    if (edit) stage.edit(edit);
    if (notice) stage.notify(notice);
    if (image) stage.screen.board.download(image.figure, image.format);
  }
}

/** Tell Streamlit what its menus need to know. Each report costs a rerun, so closed menus get none. */
function report() {
  if (!current?.stage.settled() || !current.stage.root.isConnected) return;
  const { mounting, stage } = current;
  const { watch, commands: waiting } = mounting.data;
  if (!watch && !waiting.length) return;
  const news = { ...commands, watch, scene: watch && JSON.stringify(stage.history.now.scene) };
  const text = JSON.stringify(news);
  if (text !== reported) mounting.setStateValue("report", news);
  reported = text;
}

addEventListener("hashchange", followAddress);
addEventListener("keydown", (event) => current && pressShortcut(current.stage.root, event));
addEventListener("pagehide", () => histories.forEach((history) => history.keep()));
