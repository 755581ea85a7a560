// Loads the program and starts it, and says so when it cannot run.

import * as program from "./pentacade.js";
import { FIRST, REST, WASM_BYTES } from "./contents.js";
import { makeHost } from "./host.js";
import { claimInput, startSoundAtFirstGesture } from "./input.js";
import { Jobs } from "./jobs.js";
import { Store } from "./store.js";

const RETRY_INTERVAL = 3000;
// How long the program gets to finish when another tab takes over.
const PATIENCE = 1500;
const ELSEWHERE = "Pentacade has moved to another tab, with your work.";

const $ = (selector) => document.querySelector(selector);
const events = [];
let [isRunning, lastWords] = [false, "Pentacade has closed. Your work is kept."];

function send(event) {
  events.push(JSON.stringify(event));
  if (isRunning) program.wake();
}

const store = new Store((message) => send({ Problem: message }));

async function stop(message, canRestart = true) {
  if ($("#cover progress").hidden) return;
  $("#cover progress").hidden = true;
  isRunning = false;
  // After the frame that is running, which may still write.
  await new Promise((resolve) => setTimeout(resolve));
  await store.close();
  const isLost = store.hasUnwritten;
  $("#cover p").textContent = isLost ? "Pentacade has closed. The browser did not store your latest work." : message;
  $("#cover button").hidden = !canRestart;
  $("#cover").hidden = false;
}

async function get(path) {
  const response = await fetch(new URL(path, import.meta.url));
  if (!response.ok) throw new Error(`${path} could not be fetched (${response.status})`);
  return response;
}

const getAsset = async (path) => new Uint8Array(await (await get(`assets/${path}`)).arrayBuffer());

async function compile() {
  let bytes = 0;
  const transform = (part, controller) => {
    $("#cover progress").value = (bytes += part.length) / WASM_BYTES;
    controller.enqueue(part);
  };
  const body = (await get("pentacade_bg.wasm")).body.pipeThrough(new TransformStream({ transform }));
  // Not every host names its type.
  return WebAssembly.compileStreaming(new Response(body, { headers: { "content-type": "application/wasm" } }));
}

async function fetchTheRest() {
  let count = 0;
  const fetchOne = async (path) => {
    const bytes = await getAsset(path).catch(() => undefined);
    if (!bytes) return new Promise((resolve) => setTimeout(() => resolve(fetchOne(path)), RETRY_INTERVAL));
    $("#rest").value = ++count / REST.length;
    program.addAsset(path, bytes, count === REST.length);
    program.wake();
  };
  $("#rest").hidden = false;
  await Promise.all(REST.map(fetchOne));
  $("#rest").hidden = true;
}

async function start() {
  const handOver = () => {
    lastWords = ELSEWHERE;
    send("Exit");
    setTimeout(() => stop(ELSEWHERE), PATIENCE);
  };
  const stored = store.takeOver(handOver, () => stop(ELSEWHERE)).then(() => store.open());
  const [module, files, fonts] = await Promise.all([compile(), stored, Promise.all(FIRST.map(getAsset))]);
  await program.default({ module_or_path: module });
  for (const [path, bytes] of files) program.addFile(path, bytes);
  FIRST.forEach((path, index) => program.addAsset(path, fonts[index], false));

  const jobs = new Jobs(program, module);
  globalThis.host = makeHost({ program, store, jobs, events, send, exited: () => stop(lastWords) });
  globalThis.pentacade = { replay: program.replay };
  claimInput($("canvas"), () => program.wake());
  startSoundAtFirstGesture();
  isRunning = true;
  program.play();
  await fetchTheRest();
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}

function crash(error) {
  if (!(error instanceof WebAssembly.RuntimeError)) return;
  stop("Pentacade has crashed. The browser's console has the cause. Your work comes back, but for its last second.");
}

$("#cover button").onclick = () => location.reload();
$("canvas").addEventListener("webglcontextlost", () => {
  lastWords = "The browser has taken the graphics away. Your work is kept.";
  send("Exit");
  setTimeout(() => stop(lastWords), PATIENCE);
});
addEventListener("error", (event) => crash(event.error));
addEventListener("unhandledrejection", (event) => crash(event.reason));
addEventListener("beforeunload", (event) => isRunning && store.isFailing && event.preventDefault());

if (document.createElement("canvas").getContext("webgl2")) {
  start().catch((error) => stop(`Pentacade could not start: ${error.message}`));
} else {
  stop("Pentacade needs WebGL2, which this browser lacks or has turned off. Try turning on its hardware acceleration.", false);
}
