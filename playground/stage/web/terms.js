// Technical words that explain themselves on hover, focus or tap.
import { make, part, setText } from "./dom.js";

const MARGIN_PIXELS = 8;
/** What each element was last given, so that a word keeps its focus while the text stays the same. @type {WeakMap<Element, string>} */
const written = new WeakMap();

/** Write the text, marking where each term first stands. @param {Element} element @param {string} text @param {TermSpec[]} terms */
export function writeWithTerms(element, text, terms) {
  const found = terms.map((term) => ({ ...term, at: text.indexOf(term.word) })).filter(({ at }) => at >= 0);
  const writing = JSON.stringify([text, found]);
  if (written.get(element) === writing) return;
  written.set(element, writing);
  let done = 0;
  const pieces = found.sort((a, b) => a.at - b.at).flatMap(({ word, meaning, at }) => {
    const before = text.slice(done, at);
    done = at + word.length;
    return [before, make("dfn", { tabIndex: 0, ariaDescription: meaning }, word)];
  });
  element.replaceChildren(...pieces, text.slice(done));
}

/** @param {HTMLElement} root */
export function explainTerms(root) {
  const tip = part(root, "tip");
  const explain = (/** @type {Event} */ { target }) => {
    const term = /** @type {Element} */ (target).closest("dfn");
    if (!term && tip.hidden) return;
    tip.hidden = !term;
    if (!term) return;
    setText(tip, term.ariaDescription ?? "");
    const [word, box] = [term.getBoundingClientRect(), tip.getBoundingClientRect()];
    const left = Math.min(Math.max(word.left + (word.width - box.width) / 2, MARGIN_PIXELS), innerWidth - box.width - MARGIN_PIXELS);
    const above = word.top - box.height - MARGIN_PIXELS;
    Object.assign(tip.style, { left: `${left}px`, top: `${above > 7 * MARGIN_PIXELS ? above : word.bottom + MARGIN_PIXELS}px` });
  };
  for (const type of ["pointerover", "focusin", "click"]) root.addEventListener(type, explain);
  for (const type of ["mouseleave", "focusout", "touchmove", "wheel"]) root.addEventListener(type, () => (tip.hidden = true), { passive: true });
  root.addEventListener("keydown", ({ key }) => key === "Escape" && (tip.hidden = true));
}
