// Serves dist/web under a path, as a plain host would, and drives it as a person does.

const assert = require("node:assert");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { chromium } = require("playwright-core");

const SITE = path.join(__dirname, "../../dist/web");
const PREFIX = "/some/where/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const PATIENCE = Number(process.env.PATIENCE ?? 120_000);

async function start() {
  let isOffline = false;
  const server = http.createServer((request, response) => {
    if (isOffline) return request.socket.destroy();
    const file = path.join(SITE, request.url.slice(PREFIX.length) || "index.html");
    fs.readFile(file, (error, bytes) => {
      const isThere = !error && request.url.startsWith(PREFIX);
      response.writeHead(isThere ? 200 : 404, { "content-type": TYPES[path.extname(file)] ?? "application/octet-stream" });
      response.end(isThere ? bytes : "");
    });
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const args = ["--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-component-update"];
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
  const url = `http://127.0.0.1:${server.address().port}${PREFIX}`;
  const stop = async () => (await browser.close(), server.closeAllConnections(), server.close());
  return { browser, url, stop, setOffline: (wanted) => (isOffline = wanted) };
}

// A new visitor, with an empty store.
async function visitor({ browser, url }, options = {}) {
  const context = await browser.newContext({ viewport: { width: 800, height: 600 }, serviceWorkers: "block", ...options });
  context.setDefaultTimeout(PATIENCE);
  // Counts the jobs that workers have been given and have not answered.
  await context.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    globalThis.busyWorkers = new Set();
    Worker.prototype.postMessage = function (...message) {
      busyWorkers.add(this);
      this.addEventListener("message", ({ data }) => "fraction" in data || busyWorkers.delete(this));
      post.apply(this, message);
    };
    const terminate = Worker.prototype.terminate;
    Worker.prototype.terminate = function () {
      busyWorkers.delete(this);
      terminate.call(this);
    };
  });
  const faults = [];
  // Bevy logs its errors as plain messages.
  const isFault = (message) => message.type() === "error" || message.text().includes("%cERROR");
  context.on("console", (message) => isFault(message) && faults.push(message.text()));
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("request", (request) => /^(blob:|http:\/\/127.0.0.1:)/.test(request.url()) || faults.push(request.url()));
  const open = async (hash = "") => {
    const tab = new Tab(await context.newPage());
    await tab.page.goto(url + hash);
    return tab;
  };
  const leave = async () => (await context.close(), assert.deepStrictEqual(faults, []));
  return { context, open, leave };
}

class Tab {
  constructor(page) {
    this.page = page;
  }

  async until(what, holds) {
    for (const started = Date.now(); !(await holds()); await this.page.waitForTimeout(100)) {
      if (Date.now() - started < PATIENCE) continue;
      const picture = path.join(SITE, `../failure-${Date.now()}.png`);
      await this.page.screenshot({ path: picture });
      assert.fail(`gave up waiting for ${what}: see ${picture}`);
    }
  }

  async frames(count = 6) {
    for (let frame = 0; frame < count; frame++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async shows(title) {
    await this.page.locator("#cover").waitFor({ state: "hidden" });
    await this.until(title, async () => (await this.page.title()).split(" - ")[0] === title);
    await this.frames();
  }

  // Waits until no job has run for some frames.
  async idle() {
    const isIdle = () => this.page.evaluate(() => busyWorkers.size === 0);
    await this.until("the workers", async () => (await isIdle()) && (await this.frames(10), await isIdle()));
  }

  async visit(hash, title) {
    await this.page.evaluate((hash) => (location.hash = hash), hash);
    await this.shows(title);
    await this.idle();
  }

  // The stored files whose paths match, as one text.
  stored(pattern) {
    const read = async (pattern) => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await done(indexedDB.open("pentacade"));
      const files = database.transaction("files").objectStore("files");
      const [paths, contents] = await Promise.all([done(files.getAllKeys()), done(files.getAll())]);
      database.close();
      return contents.filter((_, index) => pattern.test(paths[index])).map((it) => new TextDecoder().decode(it)).join("\n");
    };
    return this.page.evaluate(read, pattern);
  }

  stores(pattern, content = /./) {
    return this.until(`${content} in ${pattern}`, async () => content.test(await this.stored(pattern)));
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key).then(() => this.frames());
  }

  async click(x, y) {
    await this.page.mouse.move(x, y);
    await this.frames(2);
    await this.page.mouse.click(x, y);
    await this.frames();
  }

  // Puts fingers at each list of places in turn, and lifts them.
  async touch(...steps) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const [index, places] of [...steps, []].entries()) {
      const type = index === 0 ? "touchStart" : places.length ? "touchMove" : "touchEnd";
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
      if (steps.length > 1 || index > 0) await this.frames();
    }
  }

  tap(x, y) {
    return this.touch([[x, y]]);
  }

  async choose(key, name, text) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press(key)]);
    await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(text) });
    await this.frames(12);
  }

  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    return fs.readFileSync(await download.path());
  }
}

module.exports = { start, visitor };
