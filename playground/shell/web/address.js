// The address bar, which holds the link to the scene.
import { reloaded } from "../../stage/web/storage.js";

const LINK = "#scene=";
// Safari allows 100 changes in 30 seconds, and Streamlit needs a few of them.
const MILLISECONDS_BETWEEN_WRITES = 400;

let justReloaded = reloaded;
let nextWrite = 0;

/** @typedef {import("../../stage/web/history.js").History} History */

/** The link in the address bar, unless we wrote it there. Each is given once. @param {History} history */
export function newLink(history) {
  // A reload can overtake a write to the address bar, and so arrive with an earlier address.
  if (justReloaded && history.hadAddress(location.hash)) history.noteAddress(location.hash);
  justReloaded = false;
  // Back can return to an address that we wrote long ago, which is no reason to roll the scene back.
  const ours = location.hash === history.address || (window.history.state?.playground && history.now.scene);
  if (!location.hash.startsWith(LINK) || ours) return null;
  history.noteAddress(location.hash);
  return location.hash;
}

/** @param {History} history @returns {number} How many milliseconds to wait and try again, or 0 once it is written. */
export function writeAddress(history) {
  const link = history.link ?? "";
  if (location.hash === link && history.address === link && window.history.state?.playground) return 0;
  if (performance.now() < nextWrite) return nextWrite - performance.now() + 1;
  nextWrite = performance.now() + MILLISECONDS_BETWEEN_WRITES;
  try {
    window.history.replaceState({ ...window.history.state, playground: true }, "", location.pathname + location.search + link);
  } catch {
    return MILLISECONDS_BETWEEN_WRITES;
  }
  history.noteAddress(link);
  return 0;
}
