// Plays the one picture in an exported HTML file.
import { Screen } from "./screen.js";
import { pressShortcut } from "./shortcuts.js";

const { picture, template } = JSON.parse(document.getElementById("given")?.textContent ?? "");
const root = /** @type {HTMLElement} */ (document.querySelector(".lp"));
root.dataset.page = "export";
root.querySelector(".lp-rail")?.remove();

const nothing = () => {};
const host = { template: () => template, settled: () => true, edit: nothing, release: nothing, notify: nothing };
new Screen(root, host).draw(picture, "replay");
addEventListener("keydown", (event) => pressShortcut(root, event));
