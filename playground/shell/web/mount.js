// Where the stage meets the page. It is opened before Streamlit starts, which then calls `mount` on every rerun.
import { make, part } from "../../stage/web/dom.js";
import { History } from "../../stage/web/history.js";
import { chooseLanguage, offerLanguages } from "../../stage/web/languages.js";
import { freeKeysAfterClicks, offerMore, offerPresenting, pressShortcut } from "../../stage/web/shortcuts.js";
import { Stage } from "../../stage/web/stage.js";
import { newLink, writeAddress } from "./address.js";
import { httpTransport } from "./http.js";
import { report, reportAfresh, runCommands } from "./menus.js";
import { remember, setAside } from "./recent.js";
import { findEarlierWork, offerToContinue } from "./resuming.js";
import { browserStore, tabStore } from "../../stage/web/storage.js";
import { language, later, tr } from "../../stage/web/words.js";
import { rerunOnReconnecting, translateStreamlit } from "./streamlit.js";

const HOME = "home";
const CONTROLS_KEY = "logistic-playground controls";
const NOT_KEPT = later("The browser would not keep these points: its storage is full or blocked. Save the scene file from the Share menu.");
// A burst of edits is kept once.
const KEEP_AFTER_MILLISECONDS = 120;

export const plotly = import(new URL("../../stage/web/plotly.min.js", import.meta.url).href);

/** Each page's history outlives its stage, so a visit to a lesson loses nothing. @type {Map<string, History>} */
const histories = new Map();
/** @type {{stage: Stage, mounting?: Mounting} | null} */
let current = null;
let arrivalNotice = "";
let keepTimer = 0;
let wasKept = true;

/** @param {string} page */
function historyOf(page) {
  const history = histories.get(page) ?? new History(tabStore, `logistic-playground ${page}`, page === HOME ? setAside : undefined);
  histories.set(page, history);
  return history;
}

/** Show this page's stage in `parent`. @param {Setup} setup @param {HTMLElement} parent */
export function open(setup, parent) {
  if (current?.stage.page !== setup.page) {
    if (!current) chooseLanguage(setup.languages);
    current?.stage.dispose();
    current = { stage: create(setup) };
    reportAfresh();
  }
  const { stage } = current;
  if (stage.root.parentElement !== parent) move(stage.root, parent);
  const theme = getComputedStyle(parent).colorScheme === "dark" ? "dark" : "light";
  if (stage.root.dataset.theme !== theme) {
    stage.root.dataset.theme = theme;
    stage.screen.restyle();
  }
  followAddress();
  return stage;
}

/** @param {HTMLElement} root @param {HTMLElement & {moveBefore?: (node: Node, before: null) => void}} parent */
function move(root, parent) {
  const holder = root.closest(".lp-opening");
  // Where the browser has it, this keeps the focus, an open list and a drag.
  if (holder && parent.isConnected && parent.moveBefore) parent.moveBefore(root, null);
  else parent.append(root);
  if (!holder) return;
  parent.closest('[data-testid="stMain"]')?.scrollTo(0, holder.scrollTop);
  holder.remove();
}

/** @param {Mounting} mounting */
export function mount(mounting) {
  const { data, parentElement } = mounting;
  const stage = open(data, parentElement);
  current = { stage, mounting };
  stage.address = data.address;
  rerunOnReconnecting(rerun);
  tellLanguage();
  runCommands(stage, data);
  if (data.page === HOME && stage.settled()) keep();
}

/** @param {Setup} data */
function create(data) {
  const http = httpTransport(`${data.route}/picture`);
  const root = /** @type {HTMLElement} */ (make("div", { innerHTML: data.markup }).firstElementChild);
  root.dataset.page = data.page === HOME ? HOME : "lesson";
  // A lesson's text stands in the verdict's place, and is read first.
  if (data.page !== HOME) {
    part(root, "verdict").append(part(root, "onward"));
    root.prepend(part(root, "verdict"));
  }
  const stage = new Stage(root, {
    page: data.page,
    templates: data.templates,
    // The first picture is fitted while plotly loads.
    async *transport(body, signal) {
      for await (const message of http(body, signal)) yield await plotly.then(() => message);
    },
    history: historyOf(data.page),
    covered: () => document.querySelector('[data-testid="stPopoverBody"]') !== null,
    onConfirmed() {
      keepIn(KEEP_AFTER_MILLISECONDS);
      findEarlierWork(stage);
    },
  });
  stage.notify(arrivalNotice);
  arrivalNotice = "";
  if (data.page === HOME && stage.history.untouched()) offerToContinue(stage, () => true);
  freeKeysAfterClicks(root);
  offerLanguages(stage, data.languages, tellLanguage);
  offerPresenting(root, () => stage.screen.restyle());
  offerMore(root, Boolean(browserStore.read(CONTROLS_KEY)?.more), (more) => {
    browserStore.write(CONTROLS_KEY, { more });
    document.body.classList.toggle("lp-simple", data.page === HOME && !more);
  });
  part(root, "onward").onclick = () => current?.mounting?.setTriggerValue("onward", true);
  part(root, "open").onclick = () => stage.onceSettled(() => handOver(stage));
  return stage;
}

/** Open a lesson's scene in the playground. @param {Stage} stage */
function handOver(stage) {
  const [{ link }, home] = [stage.history, historyOf(HOME)];
  if (!link) return stage.notify(tr("This scene is too large to carry over."));
  if (home.now.edits.at(-1)?.link !== link) {
    const mine = home.now.summary.own && setAside(home.now);
    arrivalNotice = mine ? tr("This is the lesson's scene. The points that you had are in Data → Recent scenes.") : tr("This is the lesson's scene.");
    home.add({ op: "open_lesson", link });
  }
  current?.mounting?.setTriggerValue("leave", true);
}

function followAddress() {
  const stage = current?.stage;
  const link = stage?.page === HOME && newLink(stage.history);
  if (!link) return;
  const first = !stage.history.now.scene;
  stage.edit({ op: "open_link", link }, { continues: first });
  if (!first) stage.notify(tr("Undo brings back the scene that you had before this link."));
}

/** @param {number} milliseconds */
function keepIn(milliseconds) {
  current?.stage.root.setAttribute("data-kept", "false");
  clearTimeout(keepTimer);
  keepTimer = setTimeout(keep, milliseconds);
}

/** Pass the scene on to the storage, the menus and the address bar. */
function keep() {
  if (!current) return;
  const { stage, mounting } = current;
  const home = stage.page === HOME;
  // A link is in the address bar a moment before its event arrives, and must not be written over.
  followAddress();
  const remembered = !home || remember(stage.history.now);
  const kept = (stage.history.keep() || !stage.history.now.summary.own) && remembered;
  if (home && wasKept && !kept) stage.notify(tr(NOT_KEPT), true);
  wasKept = kept;
  if (home && mounting) report(stage, mounting);
  const wait = home && stage.root.isConnected ? writeAddress(stage.history) : 0;
  if (wait) keepIn(wait);
  else stage.root.dataset.kept = String(stage.settled());
}

function keepEverything() {
  const home = histories.get(HOME);
  if (home) remember(home.now);
  histories.forEach((history) => history.keep());
}

/** Streamlit's menus follow the stage. */
function tellLanguage() {
  translateStreamlit();
  const mounting = current?.mounting;
  if (mounting && mounting.data.language !== language) mounting.setTriggerValue("language", language);
}

function rerun() {
  reportAfresh();
  current?.mounting?.setTriggerValue("reconnected", true);
}

addEventListener("hashchange", followAddress);
addEventListener("keydown", (event) => current && pressShortcut(current.stage.root, event));
addEventListener("pagehide", keepEverything);
// A phone may close a hidden tab without a word.
document.addEventListener("visibilitychange", () => document.hidden && keepEverything());
