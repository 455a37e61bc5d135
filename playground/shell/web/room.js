// A live question's page: the box for its code, and then a stage that follows the room.
import { make, part } from "../../stage/web/dom.js";
import { History } from "../../stage/web/history.js";
import { chooseLanguage, offerLanguages } from "../../stage/web/languages.js";
import { Stage } from "../../stage/web/stage.js";
import { ROOM_KEY } from "./asking.js";
import { httpTransport } from "./http.js";
import { browserStore, tabStore } from "../../stage/web/storage.js";
import { adopt, tr } from "../../stage/web/words.js";

const STUDENT_KEY = "logistic-playground student";
const POLL_MILLISECONDS = { hall: 200, desk: 1500 };

/** @type {Setup} */
const { route, markup, templates, languages } = JSON.parse(document.getElementById("setup")?.textContent ?? "");
const [, join, typed = ""] = location.pathname.match(/^(.*\/join)(?:\/(.*))?$/) ?? [];
const code = typed.replace(/[^a-z]/gi, "").toUpperCase();
const form = /** @type {HTMLFormElement} */ (document.getElementById("joining"));
const dark = matchMedia("(prefers-color-scheme: dark)");

/** @param {string} why */
function askForCode(why) {
  const [reason, box] = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("p, input")]);
  Object.assign(form, { hidden: false }).dataset.theme = dark.matches ? "dark" : "light";
  reason.textContent = why;
  form.onsubmit = (event) => {
    event.preventDefault();
    location.assign(`${join}/${box.value.normalize("NFKC").replace(/[^a-z]/gi, "")}`);
  };
}

/** Both also go in the tab's history, which outlives a reload even where storage is blocked. */
function identity() {
  const hosted = tabStore.read(ROOM_KEY);
  const key = location.hash.slice(1) || history.state?.key || (hosted?.code === code ? hosted.key : "");
  const student = browserStore.read(STUDENT_KEY)?.id ?? history.state?.student ?? crypto.getRandomValues(new Uint32Array(3)).join("-");
  browserStore.write(STUDENT_KEY, { id: student });
  history.replaceState({ key, student }, "", location.pathname);
  return { key, student };
}

async function enter() {
  const who = identity();
  const room = who.key ? "hall" : "desk";
  const plotly = import(new URL("../../stage/web/plotly.min.js", import.meta.url).href);
  const http = httpTransport(`${route}/rooms/${code}/picture`);
  const root = /** @type {HTMLElement} */ (make("div", { innerHTML: markup }).firstElementChild);
  Object.assign(root.dataset, { page: "room", room, theme: dark.matches ? "dark" : "light", plays: "false" });
  document.body.append(root);
  const leave = () => {
    stage.dispose();
    root.remove();
    askForCode(tr("There is no room {code}. It may have been closed, or the code mistyped.", { code }));
  };
  const stage = new Stage(root, {
    page: "room",
    templates,
    async *transport(body, signal) {
      for await (const message of http({ ...body, ...who }, signal)) {
        if (message.closed) return leave();
        yield await plotly.then(() => message);
      }
    },
    history: new History({ read: () => null, write: () => false }, ""),
    covered: () => false,
    onConfirmed() {},
  });
  part(root, "verdict").after(part(root, "language"));
  offerLanguages(stage, languages);
  for (let seen = ""; root.isConnected; await new Promise((done) => setTimeout(done, POLL_MILLISECONDS[room]))) {
    const asked = fetch(`${route}/rooms/${code}`, { signal: AbortSignal.timeout(5000) });
    // The stage says so itself if an edit finds the server away.
    const state = await asked.then((response) => response.json()).catch(() => undefined);
    const news = state === undefined ? seen : JSON.stringify([state?.number, state?.step, who.key && state?.answered]);
    if (news !== seen && root.isConnected) stage.changed();
    seen = news;
  }
}

chooseLanguage(languages);
adopt(form);
document.title = tr("Logistic regression playground");
if (code) enter();
else askForCode("");
