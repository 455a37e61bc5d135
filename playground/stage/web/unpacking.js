// Opens a page made by standalone.py, in which plotly and the data are compressed.
import { make, unpack } from "./dom.js";

/** @param {string} id */
function unzip(id) {
  const bytes = new Blob([unpack(document.getElementById(id)?.textContent ?? "")]);
  return new Response(bytes.stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

const [plotly, data] = await Promise.all(["plotly", "given"].map(unzip));
document.head.append(make("script", { text: plotly }));

export const given = data;
export const root = /** @type {HTMLElement} */ (/** @type {HTMLTemplateElement} */ (document.getElementById("stage")).content.firstElementChild);
document.getElementById("unopened")?.replaceWith(root);
