// Streamlit runs this inline. The rest comes from the stage's own route, where the browser can cache it.

/** Reruns that wait for the same scripts can wake in any order, so each mounts the newest. @type {Mounting} */
let newest;

/** @param {Mounting} mounting */
export default function load(mounting) {
  newest = mounting;
  const { scripts } = mounting.data;
  const urls = ["shell/web/mount.js", "stage/web/plotly.min.js"].map((name) => new URL(`${scripts}/${name}`, location.href).href);
  Promise.all(urls.map((url) => import(url))).then(([{ mount }]) => mount(newest));
}
