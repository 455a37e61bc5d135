// What the stage must know of an edit before Python has seen it.

/** These put other points, or none, in place of the user's. */
export const REPLACING = ["clear", "generate", "redraw", "import", "leave", "load", "open_link", "open_lesson", "restart", "start_tour", "switch_model"];
const BY_HAND = ["add", "move"];
export const UNKNOWN = { title: "", blank: true, own: false };

/** Whether points that the user may want back are about to go. @param {Version} version @param {Edit} edit */
export function displaces({ imported }, { op }) {
  return REPLACING.includes(op) || (op === "columns" && Boolean(imported?.edited));
}

/** @param {Summary} summary @param {Edit} edit @returns {Summary} */
export function summaryAfter(summary, { op }) {
  if (REPLACING.includes(op)) return UNKNOWN;
  return BY_HAND.includes(op) ? { ...summary, blank: false, own: true } : summary;
}

/** @param {Imported | undefined} imported @param {Edit} edit @param {Json} [table] The one that the edit brings. */
export function importedAfter(imported, { op }, table) {
  if (op === "import") return table && { table, edited: false };
  // Python offers the table only while the axes are its columns, so nothing else need drop it.
  const edited = [...BY_HAND, ...REPLACING].includes(op) || (op !== "columns" && Boolean(imported?.edited));
  return imported && { ...imported, edited };
}

/** @param {Version} version */
export function usesTable({ scene, edits }) {
  return scene?.view === "columns" || edits.some(({ op, values }) => op === "columns" || values?.view === "columns");
}

/** The version, with this edit in place of any earlier one to the same setting. @param {Version} version @param {Edit} edit */
export function alsoWith(version, edit) {
  const setting = (/** @type {Edit} */ { op, name, index, values }) => String([op, name, index, Object.keys(values ?? {})]);
  return { ...version, edits: [...version.edits.filter((other) => setting(other) !== setting(edit)), edit] };
}

/** Two steps of one drag as a single edit, so that no backlog builds up. @param {Edit} first @param {Edit} second */
export function join(first, second) {
  if (first.op !== second.op) return null;
  if (first.op === "slide" && first.name === second.name) return second;
  if (first.op === "write_answer" && first.index === second.index) return second;
  const sameClass = first.label === second.label;
  if (first.op === "move" && sameClass && String(first.to) === String(second.spot)) return { ...first, to: second.to };
  if (first.op === "add" && sameClass && first.test === second.test) {
    return { ...first, spots: [...first.spots, ...second.spots] };
  }
  return null;
}
