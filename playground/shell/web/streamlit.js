// Making up for what Streamlit's page lacks in a classroom.
import { copy } from "../../stage/web/controls.js";
import { tr } from "../../stage/web/words.js";

// Its copy buttons need this, which browsers withhold over plain http.
if (!navigator.clipboard) {
  const writeText = async (/** @type {string} */ text) => {
    if (!copy(text)) throw new Error("The browser would not copy.");
  };
  Object.defineProperty(navigator, "clipboard", { value: { writeText } });
}

/** page.css shows these in place of Streamlit's own English. */
export function translateStreamlit() {
  const texts = { waiting: tr("Waiting for the server…"), upload: tr("Upload"), drop: tr("Drag and drop here") };
  for (const [name, text] of Object.entries(texts)) document.documentElement.style.setProperty(`--lp-${name}`, JSON.stringify(text));
}

const [CONNECTION, SCRIPT] = ["data-test-connection-state", "data-test-script-state"];
let watching = false;

/**
 * Streamlit drops what is pressed while it is away, and does not run again when it is back. Until it has, page.css covers the menus.
 * @param {() => void} rerun
 */
export function rerunOnReconnecting(rerun) {
  if (watching) return;
  watching = true;
  const app = /** @type {HTMLElement} */ (document.querySelector(`[${CONNECTION}]`));
  const connected = () => app.getAttribute(CONNECTION) === "CONNECTED";
  const { classList } = document.body;
  new MutationObserver(() => (connected() ? rerun() : classList.add("lp-away"))).observe(app, { attributeFilter: [CONNECTION] });
  const hasRun = () => connected() && app.getAttribute(SCRIPT) === "notRunning";
  new MutationObserver(() => hasRun() && classList.remove("lp-away")).observe(app, { attributeFilter: [SCRIPT] });
}
