/** @typedef {{className?: string, role?: string, hidden?: boolean, [name: string]: unknown}} Properties */

/**
 * A new element. Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Properties} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
export function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * The element of stage.html with this `data-part`.
 * @param {HTMLElement} root
 * @param {string} name
 * @returns {HTMLElement & HTMLInputElement}
 */
export function part(root, name) {
  return /** @type {any} */ (root.querySelector(`[data-part="${name}"]`));
}

/**
 * Give `parent` exactly `count` children. Those already there are kept, and so is the keyboard's focus.
 * @template {HTMLElement} Child
 * @param {HTMLElement} parent
 * @param {number} count
 * @param {() => Child} create
 * @returns {Child[]}
 */
export function resize(parent, count, create) {
  while (parent.children.length > count) parent.lastElementChild?.remove();
  while (parent.children.length < count) parent.append(create());
  return /** @type {Child[]} */ ([...parent.children]);
}

/** Writing the same text again would still cost a layout. @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** A list that is shorter than the playback holds its last item. @template T @param {T[]} list @param {number} frame */
export function atFrame(list, frame) {
  return list[Math.min(frame, list.length - 1)];
}

/** @param {string} base64 */
export function unpack(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
