// Going back to earlier work, from the list of recent scenes.
import { describe, recentScenes } from "./recent.js";
import { tr } from "../../stage/web/words.js";

/** @typedef {import("../../stage/web/stage.js").Stage} Stage */

/** The assignment that was asking for a name at the last answer. */
let asking = "";

/** @param {Stage} stage @param {(summary: Summary) => boolean} wanted */
export function offerToContinue(stage, wanted) {
  const latest = recentScenes().find(({ summary }) => wanted(summary));
  if (!latest) return;
  const { title, when } = describe(latest);
  // The notice that a link gives would lie over the offer.
  if (stage.history.past.length) stage.notify("");
  stage.offer(when, title, () => stage.goTo(latest));
}

/** An assignment that is opened again offers the work on it, and the same id brings its own back. @param {Stage} stage */
export function findEarlierWork(stage) {
  const { assignment = "", student } = stage.history.now.summary;
  const enrolled = student && asking && assignment === asking;
  asking = student ? "" : assignment;
  if (asking) offerToContinue(stage, (summary) => summary.assignment === assignment);
  const own = enrolled && recentScenes().find(({ summary }) => summary.assignment === assignment && summary.student === student);
  if (!own) return;
  stage.goTo(own);
  stage.notify(tr("This is where you left it."));
}
