// The stage's transport in a notebook: the widget's messages to and from the kernel.
import { language } from "../../stage/web/words.js";

const PATIENCE_MILLISECONDS = 1000;
// Studies wait this long, so that a burst of clicks starts none.
const SETTLE_MILLISECONDS = 100;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** @param {WidgetModel} model @returns {Transport} */
export function commTransport(model) {
  return async function* (ask, signal) {
    const id = String(Math.random());
    /** @type {Json[]} */
    const replies = [];
    let wake = () => {};
    const listen = (/** @type {Json} */ reply) => reply.id === id && (replies.push(reply), wake());
    model.on("msg:custom", listen);
    try {
      model.send({ id, ask, language });
      for (let settled = false; !signal.aborted; ) {
        if (!replies.length) await Promise.race([new Promise((done) => (wake = () => done(null))), pause(PATIENCE_MILLISECONDS)]);
        const reply = replies.shift();
        if (!reply) yield { waiting: true };
        else if (reply.line) yield JSON.parse(reply.line);
        else if (!reply.more) return;
        else {
          settled ||= await pause(SETTLE_MILLISECONDS).then(() => true);
          if (!signal.aborted) model.send({ id, language });
        }
      }
    } finally {
      model.off("msg:custom", listen);
    }
  };
}
