// The stage's transport in the app: a POST, answered by lines of JSON.
import { language } from "../../stage/web/words.js";

// A proxy's ways of saying that the server behind it is away.
const AWAY = [502, 503, 504];

export const headers = () => ({ "Content-Type": "application/json", "Accept-Language": language });

/** @param {string} url @returns {Transport} */
export function httpTransport(url) {
  return async function* (body, signal) {
    const response = await fetch(url, { method: "POST", headers: headers(), body: JSON.stringify(body), signal });
    if (AWAY.includes(response.status)) throw new TypeError("The server is away.");
    if (!response.ok) return yield { refused: await response.text() };
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let chunk; (chunk = await reader?.read()) && !chunk.done; ) {
      const whole = chunk.value.split("\n");
      whole[0] = rest + whole[0];
      rest = whole.pop() ?? "";
      for (const line of whole) yield JSON.parse(line);
    }
  };
}
