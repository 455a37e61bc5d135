// The browser's storage, which may be blocked, full or hold something else. None of that may stop the page.

export class Store {
  /** @param {() => Storage} open Where storage is blocked, even naming it throws. */
  constructor(open) {
    this.open = open;
  }

  /** @param {string} key @returns {Json | null} */
  read(key) {
    return this.attempt((storage) => JSON.parse(storage.getItem(key) ?? "null"), null);
  }

  /** @param {string} key @param {Json} value @returns {boolean} Whether it was kept. */
  write(key, value) {
    return this.attempt((storage) => (storage.setItem(key, JSON.stringify(value)), true), false);
  }

  /** @param {string} key */
  remove(key) {
    this.attempt((storage) => storage.removeItem(key), undefined);
  }

  keys() {
    return this.attempt((storage) => Object.keys(storage), []);
  }

  /** @template T @param {(storage: Storage) => T} use @param {T} otherwise */
  attempt(use, otherwise) {
    try {
      return use(this.open());
    } catch {
      return otherwise;
    }
  }
}

export const tabStore = new Store(() => sessionStorage);
export const browserStore = new Store(() => localStorage);

const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
export const reloaded = arrival?.type === "reload";
