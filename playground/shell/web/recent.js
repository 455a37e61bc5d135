// Recent scenes, which outlive their tab. Each is kept under a digest of itself, so no tab can overwrite another's.
import { browserStore, reloaded, tabStore } from "../../stage/web/storage.js";
import { language, tr } from "../../stage/web/words.js";

const MOST = 10;
const PREFIX = "logistic-playground recent ";
const TAB_KEY = "logistic-playground draft";

/** The entry that this tab last kept, which its next one replaces. A duplicated tab does not inherit it. */
let { last = "" } = (reloaded && tabStore.read(TAB_KEY)) || {};

/** Newest first. @returns {(Version & {key: string, time: number})[]} */
export function recentScenes() {
  const keys = browserStore.keys().filter((key) => key.startsWith(PREFIX));
  const entries = keys.map((key) => /** @type {any} */ ({ ...browserStore.read(key), key }));
  return entries.filter(({ summary }) => summary).sort((a, b) => b.time - a.time);
}

/** How an entry is listed. @param {ReturnType<typeof recentScenes>[number]} entry */
export function describe({ key, time, summary }) {
  const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? document.documentElement.lang;
  return { key, title: summary.title, when: new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" }) };
}

/** @param {string} key */
export function forget(key) {
  if (key.startsWith(PREFIX)) browserStore.remove(key);
}

/** Keep this in place of the tab's last draft. @param {Version} version @returns {boolean} False if the user's own points could not be kept. */
export function remember({ scene, edits, summary }, forGood = false) {
  if (summary.blank) return true;
  const key = PREFIX + digest(JSON.stringify([scene, edits]));
  // Only a change is kept, so that what was forgotten stays so.
  if (key === last && !forGood) return true;
  const [old, known] = [browserStore.read(last), browserStore.read(key) !== null];
  // First, because there may be room for only one of the two. What another tab also kept is no longer a draft.
  if (old?.isDraft) forget(last);
  const name = summary.title || tr("Your own points");
  const title = edits.length ? tr("{title}, and later edits", { title: name }) : name;
  if (!browserStore.write(key, { scene, edits, summary: { ...summary, title }, time: Date.now(), isDraft: !known && !forGood })) {
    if (old) browserStore.write(last, old);
    return !summary.own;
  }
  last = key;
  tabStore.write(TAB_KEY, { last });
  trim(key);
  return true;
}

/** These points are about to be replaced. If they are the user's own, they stay in the list. @param {Version} version */
export function setAside(version) {
  return remember(version, version.summary.own);
}

/** Starting data is dropped before anyone's own points. @param {string} newest */
function trim(newest) {
  if (browserStore.keys().filter((key) => key.startsWith(PREFIX)).length <= MOST) return;
  const others = recentScenes().filter(({ key }) => key !== newest);
  others.sort((a, b) => Number(b.summary.own) - Number(a.summary.own));
  for (const { key } of others.slice(MOST - 1)) forget(key);
}

/** FNV-1a, as crypto.subtle is missing over plain http. @param {string} text */
function digest(text) {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return `${text.length}-${(hash >>> 0).toString(36)}`;
}
