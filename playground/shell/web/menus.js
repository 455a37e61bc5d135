// The stage's side of Streamlit's menus: it carries out their commands, and tells them what to show.
import { askTheClass } from "./asking.js";
import { describe, forget, recentScenes } from "./recent.js";
import { tr } from "../../stage/web/words.js";

/** @typedef {import("../../stage/web/stage.js").Stage} Stage */

let commands = { outbox: "", done: 0 };
let reported = "";

/** Each command is carried out once. @param {Stage} stage @param {Mounting["data"]} data */
export function runCommands(stage, { outbox, route, commands: waiting }) {
  if (outbox !== commands.outbox) commands = { outbox, done: 0 };
  for (const command of waiting.filter(({ number }) => number > commands.done)) {
    commands.done = command.number;
    if (command.edit) stage.edit(command.edit, { table: command.table });
    if (command.notice) stage.notify(command.notice);
    if (command.figure) stage.saveFigure(command.figure.name, command.figure.wanted);
    if (command.file) stage.save(command.file);
    if (command.ask) stage.onceSettled(() => askTheClass(stage, route, command.ask ?? ""));
    if (command.recall) recall(stage, command.recall);
    command.forget?.forEach(forget);
    if (command.forget) stage.withdrawOffer();
  }
}

/** @param {Stage} stage @param {string} key */
function recall(stage, key) {
  const entry = recentScenes().find((each) => each.key === key);
  if (entry) stage.goTo(entry);
  else stage.notify(tr("Another tab has changed or forgotten that scene."));
}

/** Each report costs a rerun, so closed menus get none. @param {Stage} stage @param {Mounting} mounting */
export function report(stage, { data, setStateValue }) {
  if (!stage.settled() || !stage.root.isConnected || !(data.watch || data.commands.length)) return;
  const shown = data.watch ? { scene: JSON.stringify(stage.history.now.scene), recent: recentScenes().map(describe) } : {};
  const news = { ...commands, watch: data.watch, ...shown };
  const text = JSON.stringify(news);
  if (text !== reported) setStateValue("report", news);
  reported = text;
}

/** The last report may never have arrived. */
export function reportAfresh() {
  reported = "";
}
