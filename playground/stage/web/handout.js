// Runs a handout. Each gesture only chooses among the pictures that Python put in the file.
import { Screen } from "./screen.js";
import { freeKeysAfterClicks, pressShortcut } from "./shortcuts.js";
import { given, root } from "./unpacking.js";
import { speak } from "./words.js";

/** A line for each part that the pictures share, and then one for the whole. @type {any[]} */
const parts = [];
/** @param {any} value @returns {any} */
function joined(value) {
  if (!value || typeof value !== "object" || (Array.isArray(value) && typeof value[0] !== "object")) return value;
  if ("$" in value) return parts[value.$];
  for (const key of Object.keys(value)) value[key] = joined(value[key]);
  return value;
}
for (const line of given.split("\n")) parts.push(joined(JSON.parse(line)));
const { pictures, template, code, language } = parts.at(-1);
speak(code, language);
let due = 0;

/** @param {Edit} edit @param {Gesture} gesture */
function edit({ op, name }, { live, dragged } = {}) {
  const stops = [...root.querySelectorAll(".lp-slider input")].map((each) => /** @type {HTMLInputElement} */ (each).valueAsNumber - 1);
  // A key or a click sends two edits, and only the last before a frame is seen.
  cancelAnimationFrame(due);
  due = requestAnimationFrame(() => {
    screen.dragging = Boolean(live);
    screen.draw(pictures[op === "preset" ? name : stops.join(" ")], dragged ? "final" : "replay");
  });
}

const nothing = () => {};
Object.assign(root.dataset, { page: "home", more: "true", handout: "" });
root.style.fontFamily = template.layout.font.family;
const screen = new Screen(root, { template: () => template, settled: () => true, edit, release: nothing, notify: nothing });
screen.draw(pictures.start, "replay");
freeKeysAfterClicks(root);
addEventListener("keydown", (event) => pressShortcut(root, event));
