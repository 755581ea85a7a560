// What the program asks of the page, and what it is told. Its side is `src/platform/page.rs`.

import { screenKeyboard } from "./input.js";
import { fileOf, makeLink, sceneOf } from "./links.js";

const MOST_FILE_BYTES = 512 << 20;
// A larger file that is opened is not stored, as the whole store is read at each start.
const MOST_KEPT_BYTES = 1 << 20;

const $ = (selector) => document.querySelector(selector);

export function makeHost({ program, store, jobs, events, send, exited }) {
  let [alarm, alarmTime, hasShown] = [undefined, Infinity, false];

  // Each gets a folder of its own, so that it replaces no other of the same name.
  async function takeIn(file) {
    if (file.size > MOST_FILE_BYTES) throw new Error("a browser opens files of up to 512 MiB");
    const bytes = new Uint8Array(await file.arrayBuffer());
    const digest = bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 16777619) >>> 0, 2166136261);
    const path = `/Downloads/Opened/${digest.toString(16)}/${file.name}`;
    program.addFile(path, bytes);
    if (bytes.length <= MOST_KEPT_BYTES) store.keep(path, bytes);
    return path;
  }

  const open = (file) =>
    takeIn(file).then(
      (path) => send({ File: path }),
      (error) => send({ Problem: `${file.name} cannot be opened: ${error.message}` }),
    );

  async function visit() {
    const [hash, scene] = [location.hash, sceneOf(location.hash)];
    // Its file is opened once. After a reload, the work goes on from where it is.
    if (hash) history.replaceState(null, "", scene === "menu" ? location.pathname : `#${new URLSearchParams({ scene })}`);
    try {
      const file = await fileOf(hash);
      send({ Visit: { scene, file: file && (await takeIn(file)) } });
    } catch (error) {
      send({ Visit: { scene } });
      send({ Problem: `This link cannot be opened: ${error.message}.` });
    }
  }

  addEventListener("popstate", visit);
  addEventListener("popstate", () => $("#share").close());
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer.files.length) open(event.dataTransfer.files[0]);
  });
  $("#chooser").onchange = ({ target }) => open(target.files[0]).then(() => (target.value = ""));
  $("#chooser").oncancel = () => send("ChooserClosed");
  $("#close").onclick = () => $("#share").close();
  $("#share").onclose = () => $("canvas").focus();
  $("#copy").onclick = () => {
    $("#share input").select();
    navigator.clipboard?.writeText($("#share input").value).then(() => ($("#copy").textContent = "Copied"));
  };
  visit();

  // The bytes that the program passes are a view of its memory, so they are copied before any wait.
  return {
    keep: (path, bytes) => store.keep(path, bytes),
    startJob: (id, entry, request) => jobs.start(id, entry, request.slice()),
    takeEvent: () => events.shift(),
    assetFolder: () => new URL("assets", import.meta.url).pathname,
    isHidden: () => document.hidden,
    chooseFile: () => $("#chooser").click(),
    showKeyboard: screenKeyboard($("#keyboard"), $("canvas"), send),
    exited,

    download(name, bytes) {
      const href = URL.createObjectURL(new Blob([bytes]));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },

    wakeAfter(delay) {
      if (performance.now() + delay >= alarmTime) return;
      clearTimeout(alarm);
      alarmTime = performance.now() + delay;
      alarm = setTimeout(() => ((alarmTime = Infinity), program.wake()), delay);
    },

    showScene(scene, title) {
      document.title = title;
      // The program always starts at the menu, on its way to the scene that the address names.
      if (hasShown && scene !== sceneOf(location.hash)) {
        history.pushState(null, "", scene === "menu" ? location.pathname : `#scene=${scene}`);
      }
      if (!hasShown) requestAnimationFrame(() => (($("#cover").hidden = true), $("canvas").focus()));
      hasShown = true;
    },

    async share(scene, name, bytes) {
      const link = await makeLink(scene, name, bytes.slice());
      const words = name ? "It holds this file as it starts, without your moves. Nothing is uploaded." : "It opens this scene.";
      $("#share p").textContent = link ? words : "This is too large for a link. Save it, and send the file.";
      $("#share input").value = link ?? "";
      $("#share input").hidden = $("#copy").hidden = !link;
      $("#copy").textContent = "Copy";
      $("#share").showModal();
    },
  };
}
