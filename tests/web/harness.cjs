// Serves dist/web under a path, as a plain host would, and drives it as a person does.

const assert = require("node:assert");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { chromium } = require("playwright-core");

const SITE = path.join(__dirname, "../../dist/web");
const PREFIX = "/some/where/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const PATIENCE = 90_000;

async function start() {
  const server = http.createServer((request, response) => {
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
  return { browser, url, stop };
}

// A new visitor, with an empty store.
async function visitor({ browser, url }, options = {}) {
  const context = await browser.newContext({ viewport: { width: 800, height: 600 }, serviceWorkers: "block", ...options });
  context.setDefaultTimeout(PATIENCE);
  const faults = [];
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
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
      assert.ok(Date.now() - started < PATIENCE, `gave up waiting for ${what}`);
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
