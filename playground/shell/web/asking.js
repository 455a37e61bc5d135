// Putting the stage's scene to the class, and going to the projector's page.
import { tabStore } from "../../stage/web/storage.js";
import { tr } from "../../stage/web/words.js";
import { headers } from "./http.js";

/** The tab's last room, whose code and key the next question uses again. */
export const ROOM_KEY = "logistic-playground room";

/** @param {import("../../stage/web/stage.js").Stage} stage @param {string} route @param {string} question */
export async function askTheClass(stage, route, question) {
  const body = JSON.stringify({ ...tabStore.read(ROOM_KEY), question, scene: stage.history.now.scene, address: stage.address });
  try {
    const response = await fetch(`${route}/rooms`, { method: "POST", headers: headers(), body });
    if (response.status === 400) return stage.notify(await response.text());
    const { code, key } = await response.json();
    tabStore.write(ROOM_KEY, { code, key });
    location.assign(`${route.replace(/stage$/, "join")}/${code}#${key}`);
  } catch {
    stage.notify(tr("The server is out of reach, so the question was not asked."));
  }
}
