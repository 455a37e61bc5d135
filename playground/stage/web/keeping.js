// A history in the tab's storage, which has room for about five million characters.

const MOST_STEPS = 20;
const MOST_POINTS_IN_STEPS = 20_000;
// A larger table would crowd out the scene itself.
const MOST_TABLE_CHARACTERS = 1_500_000;

/**
 * As much as there is room for. Only the present table is kept, and only once.
 * @param {Keeper} store @param {string} key @param {Json & {now: Version, past: Version[]}} history
 * @returns {boolean} Whether the scene was kept.
 */
export function keep(store, key, { now, past, ...rest }) {
  /** @param {Version[]} steps @param {Json} [table] */
  function write(steps, table) {
    /** @param {Version} version */
    function bare({ imported, ...version }) {
      return table && imported?.table === table ? { ...version, imported: { edited: imported.edited } } : version;
    }
    return store.write(key, { ...rest, now: bare(now), past: steps.map(bare), table });
  }

  let room = MOST_POINTS_IN_STEPS;
  const fitting = past.slice(-MOST_STEPS).reverse().filter(({ scene }) => (room -= scene?.points.x1.length ?? 0) > 0);
  // The last step is worth keeping at any size: it may hold points that a link has just replaced.
  const steps = past.slice(-Math.max(fitting.length, 1));
  const table = now.imported?.table;
  return (table?.cells.length <= MOST_TABLE_CHARACTERS && write(steps, table)) || write(steps) || write([]);
}

/** @param {Keeper} store @param {string} key @param {Version} opening @returns {Json & {now: Version, past: Version[]}} */
export function restore(store, key, opening) {
  const { now = {}, past = [], table, ...rest } = store.read(key) ?? {};
  const whole = (/** @type {Json} */ version) => ({ ...opening, ...version, imported: version.imported && { ...version.imported, table } });
  return { ...rest, now: whole(now), past: past.map(whole) };
}
