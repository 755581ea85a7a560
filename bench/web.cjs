// Prints, for the plain app and for us, the seconds to the first frame and the seconds a frame.

const { start, visitor } = require("../tests/web/harness.cjs");

const TURNS = 3;
const WARM_UP = 2000;
const MEASURED = 5000;

// A frame is an animation callback in which something is drawn.
function countFrames() {
  let hasDrawn = false;
  globalThis.frameTimes = [];
  for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
    const draw = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...parts) {
      if (!hasDrawn) {
        hasDrawn = true;
        frameTimes.push(performance.now());
        requestAnimationFrame(() => (hasDrawn = false));
      }
      // A still scene of ours would sleep.
      globalThis.host?.wakeAfter(0);
      return draw.apply(this, parts);
    };
  }
}

async function measure(site, place) {
  const { context, open } = await visitor(site, { viewport: { width: 1280, height: 720 } });
  await context.addInitScript(countFrames);
  const tab = await open(place);
  await tab.until("a frame", () => tab.page.evaluate(() => frameTimes.length > 0));
  await tab.page.waitForTimeout(WARM_UP + MEASURED);
  const all = await tab.page.evaluate(() => frameTimes);
  await context.close();
  const last = all.filter((time) => time > all.at(-1) - MEASURED);
  return [all[0] / 1000, (last.at(-1) - last[0]) / (last.length - 1) / 1000];
}

(async () => {
  const site = await start();
  const places = { plain: "plain/index.html", menu: "", meteor: "#scene=meteor", nonogram: "#scene=nonogram" };
  const readings = {};
  for (let turn = 0; turn < TURNS; turn++) {
    for (const [name, place] of Object.entries(places)) (readings[name] ??= []).push(await measure(site, place));
  }
  await site.stop();
  for (const [name, all] of Object.entries(readings)) {
    console.log(name, ...[0, 1].map((part) => all.map((it) => it[part]).sort((a, b) => a - b)[TURNS >> 1]));
  }
})();
