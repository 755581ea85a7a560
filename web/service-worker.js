// Keeps a copy of the site, so that it works offline. `scripts/web` fills in the two lists.
//
// Each build has a folder of its own, and the page is fetched anew whenever the network answers.
// So a new build is used at once, while a tab that runs the old one keeps its files until it closes.

const CACHE = `pentacade ${registration.scope} @BUILD@`;
const FILES = "@FILES@".split(" ");
const PATIENCE = 4000;

addEventListener("install", (event) => {
  const requests = FILES.map((file) => new Request(file, { cache: file === "./" ? "reload" : "default" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

addEventListener("activate", (event) => {
  const isOld = (name) => name.startsWith(`pentacade ${registration.scope} `) && name !== CACHE;
  const dropOld = (names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(dropOld).then(() => clients.claim()));
});

addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

async function answer(request) {
  const cache = await caches.open(CACHE);
  if (request.mode !== "navigate") return (await cache.match(request)) ?? fetch(request);
  const signal = AbortSignal.timeout(PATIENCE);
  return fetch(request.url, { cache: "no-cache", redirect: "manual", signal }).catch(() => cache.match("./"));
}
