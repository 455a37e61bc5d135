// Streamlit runs this inline. The rest comes from the stage's own route, where the browser can cache it.

/** Reruns that wait for the same scripts can wake in any order, so each mounts the newest. @type {Mounting} */
let newest;

/** @param {Mounting} mounting */
export default function load(mounting) {
  newest = mounting;
  const { scripts } = mounting.data;
  import(new URL(`${scripts}/shell/web/mount.js`, location.href).href).then(({ mount }) => mount(newest));
}
