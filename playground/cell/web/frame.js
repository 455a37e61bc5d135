// anywidget runs this in the notebook's page. The stage gets a frame, which keeps each one's keys and styles from the other.

/** It is 2 MB, mostly plotly, so it is fetched once and is never saved with the notebook. @param {WidgetModel} model @returns {Promise<string>} */
function page(model) {
  return new Promise((done) => {
    if (globalThis.logisticPlaygroundPage) return done(globalThis.logisticPlaygroundPage);
    const id = String(Math.random());
    model.on("msg:custom", (/** @type {Json} */ reply, /** @type {DataView<ArrayBuffer>[]} */ buffers) => {
      if (reply.id === id) done((globalThis.logisticPlaygroundPage ??= URL.createObjectURL(new Blob(buffers, { type: "text/html" }))));
    });
    model.send({ id, page: true });
  });
}

/** @param {{model: WidgetModel, el: HTMLElement}} view */
function render({ model, el }) {
  // This script stands alone, so the kernel lists these two texts in each language.
  const texts = model.get("_texts");
  const [title, waiting] = navigator.languages.map((tag) => texts[tag.split("-")[0]]).find(Boolean) ?? texts.en;
  const frame = Object.assign(document.createElement("iframe"), { model, title, allow: "fullscreen" });
  frame.style.cssText = "display: block; width: 100%; height: 34rem; border: 0; border-radius: 0.5rem";
  el.textContent = waiting;
  page(model).then((src) => el.replaceChildren(Object.assign(frame, { src })));
}

export default { render };
