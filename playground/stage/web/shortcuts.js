// Keys that work anywhere on the page, presenter mode, and the controls that wait behind More.
import { part } from "./dom.js";
import { later, say } from "./words.js";

/** A key presses the button that names it in aria-keyshortcuts. @param {HTMLElement} root @param {KeyboardEvent} event */
export function pressShortcut(root, event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const typing = target.closest('input:not([type="range"]), textarea, [role="dialog"], [popover]');
  // Space belongs to a button or a list that the keyboard has reached.
  const activating = event.key === " " && target.matches("button, a, select, summary");
  if (typing || activating || event.altKey || event.defaultPrevented || !root.isConnected) return;
  const control = event.ctrlKey || event.metaKey ? `Control+${event.shiftKey ? "Shift+" : ""}` : "";
  const keys = control + (event.key === " " ? "Space" : event.key.toLowerCase());
  const buttons = /** @type {HTMLButtonElement[]} */ ([...root.querySelectorAll("button[aria-keyshortcuts]")]);
  const button = buttons.find((each) => each.ariaKeyShortcuts?.split(" ").includes(keys));
  // Escape closes one thing at a time, and the browser closes the list of keys.
  if (event.key === "Escape" && root.dataset.room === "hall" && !keysAreListed(root)) part(root, "present").click();
  // A button that waits behind More still answers its key.
  else if (button && !button.closest(`[hidden], [inert], [data-only]:not([data-only="${root.dataset.page}"])`)) {
    event.preventDefault();
    button.click();
  }
}

/** @param {HTMLElement} root @param {boolean} first @param {(more: boolean) => void} onChange */
export function offerMore(root, first, onChange) {
  const button = part(root, "more");
  const show = (/** @type {boolean} */ more) => {
    root.dataset.more = button.ariaExpanded = String(more);
    say(button.firstChild, more ? later("Fewer controls") : later("More controls"));
    onChange(more);
  };
  button.onclick = () => show(root.dataset.more !== "true");
  show(first);
}

/** @param {HTMLElement} root @param {() => void} restyle */
export function offerPresenting(root, restyle) {
  const button = part(root, "present");
  const present = (/** @type {boolean} */ on) => {
    root.dataset.room = on ? "hall" : "desk";
    button.ariaPressed = String(on);
    restyle();
  };
  button.onclick = () => {
    const on = root.dataset.room !== "hall";
    present(on);
    // Where the browser will not go full screen, the stage still fills the window.
    if (on) root.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  };
  root.onfullscreenchange = () => {
    if (document.fullscreenElement) return;
    // In full screen the browser takes Escape for itself, even when it was meant for the list.
    if (keysAreListed(root)) part(root, "keys").hidePopover();
    else present(false);
  };
}

/** @param {HTMLElement} root */
const keysAreListed = (root) => part(root, "keys").matches(":popover-open");

/** After the mouse has used a button or a list, keys are shortcuts again. @param {HTMLElement} root */
export function freeKeysAfterClicks(root) {
  let pointing = false;
  root.addEventListener("pointerdown", () => (pointing = true));
  root.addEventListener("keydown", () => (pointing = false));
  root.addEventListener("change", ({ target }) => pointing && target instanceof HTMLSelectElement && target.blur());
  root.addEventListener("click", (event) => event.detail && /** @type {HTMLElement} */ (event.target).closest("button")?.blur());
}
