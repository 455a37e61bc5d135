// Which language the page is in: its link's, or the one last chosen, or the browser's.
import { make, part } from "./dom.js";
import { browserStore, tabStore } from "./storage.js";
import { language, sayAgain, speak } from "./words.js";

const KEY = "logistic-playground language";
const PARAMETER = "lang";

/** @param {Record<string, Language>} languages */
export function chooseLanguage(languages) {
  const linked = new URLSearchParams(location.search).get(PARAMETER);
  // A link's choice lasts for its tab, though the next page's address no longer has it.
  if (linked) tabStore.write(KEY, { code: linked });
  const wanted = [linked, tabStore.read(KEY)?.code, browserStore.read(KEY)?.code, ...navigator.languages].filter(Boolean);
  const tags = wanted.map((tag) => String(tag).toLowerCase().replace("-", "_")).flatMap((tag) => [tag, tag.split("_")[0]]);
  const code = tags.map((tag) => Object.keys(languages).find((each) => each.toLowerCase() === tag)).find(Boolean) ?? "en";
  speak(code, languages[code]);
}

/** @param {import("./stage.js").Stage} stage @param {Record<string, Language>} languages @param {() => void} onChange */
export function offerLanguages(stage, languages, onChange = () => {}) {
  const list = part(stage.root, "language");
  list.append(...Object.entries(languages).map(([code, { name }]) => make("option", { value: code, lang: code, selected: code === language }, name)));
  list.onchange = () => {
    speak(list.value, languages[list.value]);
    for (const store of [tabStore, browserStore]) store.write(KEY, { code: language });
    forgetTheLinksChoice();
    sayAgain(stage.root);
    stage.changed();
    onChange();
  };
}

/** Or a reload would go back to it. */
function forgetTheLinksChoice() {
  const address = new URL(location.href);
  if (!address.searchParams.has(PARAMETER)) return;
  address.searchParams.delete(PARAMETER);
  history.replaceState(history.state, "", address);
}
