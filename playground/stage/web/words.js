// The stage's own words, in the page's language. Python sends them from the same catalogue as its own.

// As in scripts/messages.py.
const ATTRIBUTES = ["aria-label", "title", "placeholder", "data-busy"];

export let language = "en";
/** @type {Record<string, string>} */
let words = {};
/** The English of each text or attribute that stays on the page. @type {WeakMap<Node, string>} */
const english = new WeakMap();

/** @param {string} code @param {Language} chosen */
export function speak(code, chosen) {
  [language, words] = [code, chosen.words];
  document.documentElement.lang = code.replace("_", "-");
}

/** @param {string} message @param {Record<string, string | number>} slots */
export function tr(message, slots = {}) {
  return (words[message] ?? message).replace(/\{(\w+)\}/g, (slot, name) => String(slots[name] ?? slot));
}

/** Puts a constant in the catalogue. It stays English until it is given to `tr` or `say`. @param {string} message */
export const later = (message) => message;

/** Write a text or an attribute that will follow a change of language. @param {Node | null} node @param {string} message */
export function say(node, message) {
  if (!node) return;
  english.set(node, message);
  if (node.nodeValue !== tr(message)) node.nodeValue = tr(message);
}

/** Translate fresh markup, which has none of a user's text in it yet. @param {Element} root */
export function adopt(root) {
  for (const node of textsIn(root)) if (/[a-z]/.test(node.nodeValue ?? "")) say(node, node.nodeValue?.trim() ?? "");
}

/** @param {Element} root */
export function sayAgain(root) {
  for (const node of textsIn(root)) if (english.has(node)) say(node, english.get(node) ?? "");
}

/** @param {Element} root @returns {Node[]} */
function textsIn(root) {
  return [root, ...root.querySelectorAll("*")].flatMap((element) => [
    ...[...element.childNodes].filter((node) => node instanceof Text),
    ...[...element.attributes].filter(({ name }) => ATTRIBUTES.includes(name)),
  ]);
}
