// The first script of a visit. It puts the stage up, and starts Streamlit once there is a picture to look at.
import { make } from "../../stage/web/dom.js";
import { open, plotly } from "./mount.js";

// A large scene must not keep the menus away.
const MOST_MILLISECONDS = 700;

/** @type {Setup & {streamlit: string}} */
const setup = JSON.parse(document.getElementById("opening")?.textContent ?? "");
const holder = make("div", { className: "lp-opening" });
document.body.append(holder);
const { root } = open(setup, holder);

await plotly.catch(reportError);
await new Promise((done) => {
  setTimeout(done, MOST_MILLISECONDS);
  new MutationObserver(() => requestAnimationFrame(done)).observe(root, { attributeFilter: ["data-revision"] });
});
document.head.append(make("script", { type: "module", src: setup.streamlit }));
