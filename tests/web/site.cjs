// The site in Chromium. Each test also fails on an error in the console, or a call to another host.

const assert = require("node:assert");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { after, before, test } = require("node:test");
const zlib = require("node:zlib");
const { start, visitor } = require("./harness.cjs");

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const SHARE = [708, 22];
const MAZE = "0 0 0 0 0\nS 1 1 1 E\n0 0 0 0 0\n";
// A click in the middle of the board is a move that does not win.
const NONOGRAM = "111\n111\n111\n";

let site;
before(async () => (site = await start()));
after(() => site.stop());

const link = (scene, name, text) => `#scene=${scene}&name=${name}&data=${zlib.deflateSync(text).toString("base64url")}`;

async function as(options, act) {
  const person = await visitor(site, options);
  try {
    await act(person);
  } finally {
    await person.leave();
  }
}

test("the mouse opens each scene, and Back leads to the menu", () =>
  as({}, async ({ open }) => {
    const tab = await open();
    const cards = [["Slider Puzzle", 400, 200], ["Nonograms", 275, 420], ["GUI Tree", 525, 420], ["Maze Editor", 650, 200], ["Meteor Blaster", 150, 200]];
    for (const [title, x, y] of cards) {
      await tab.shows("Pentacade");
      await tab.click(x, y);
      await tab.shows(title);
      await tab.page.goBack();
    }
    await tab.shows("Pentacade");
  }));

test("a file comes in, a worker solves it, and it goes out as a download", () =>
  as({}, async ({ open }) => {
    const tab = await open("#scene=nonogram");
    await tab.shows("Nonograms");
    await tab.press("Control+3");
    await tab.choose("Control+o", "corner.non", "rows\n2\n1\ncolumns\n2\n1\n");
    await tab.stores(/settings/, /corner\.non/);
    await tab.idle();
    await tab.press("Control+Shift+s");
    const saved = await tab.download(() => tab.press("Enter"));
    assert.strictEqual(saved.toString(), "2 2\n11\n10\n");
  }));

test("a link's puzzle is played, shared again, and kept through a reload and a second tab", () =>
  as({}, async ({ open }) => {
    const tab = await open(link("nonogram", "square.txt", NONOGRAM));
    await tab.shows("Nonograms");
    await tab.idle();
    await tab.click(540, 330);
    await tab.stores(/nonogram-game/, /4\.1#4\./);
    await tab.page.reload();
    await tab.shows("Nonograms");
    await tab.stores(/guest\/profile/, /4\.1#4\./);

    const second = await open("#scene=nonogram");
    await second.shows("Nonograms");
    await tab.page.getByText("moved to another tab").waitFor();
    await second.idle();
    await second.click(...SHARE);
    const data = new URLSearchParams(new URL(await second.page.inputValue("#share input")).hash.slice(1)).get("data");
    assert.match(zlib.inflateSync(Buffer.from(data, "base64url")).toString(), /goal "111111111"/);
  }));

test("a damaged or oversized link opens its scene and nothing more", () =>
  as({}, async ({ open }) => {
    const tab = await open(link("maze", "<b>.txt", "0".repeat(5 << 20)));
    await tab.shows("Maze Editor");
    await tab.page.evaluate(() => (location.hash = "scene=slider&data=AAAA"));
    await tab.shows("Slider Puzzle");
    assert.strictEqual(await tab.stored(/Opened/), "");
  }));

test("a replay ends as it does on a desktop", () =>
  as({}, async ({ open }) => {
    const tab = await open("#scene=tree");
    await tab.shows("GUI Tree");
    for (const name of ["meteor-v1.replay", "meteor-v3.replay"]) {
      const file = path.join(__dirname, "../fixtures", name);
      const here = await tab.page.evaluate((bytes) => pentacade.replay(new Uint8Array(bytes)), [...fs.readFileSync(file)]);
      assert.strictEqual(here, execFileSync(process.env.PENTACADE, ["meteor", "replay", file]).toString().trim());
    }
  }));

test("fingers alone register a name and play each game", () =>
  as(PHONE, async ({ open }) => {
    const tab = await open();
    await tab.shows("Pentacade");
    await tab.tap(50, 810);
    for (const [x, y, text] of [[190, 142, "Ace"], [110, 182, "A"], [270, 182, "B"]]) {
      await tab.tap(x, y);
      await tab.until("the keyboard", () => tab.page.evaluate(() => document.activeElement.id === "keyboard"));
      await tab.page.keyboard.insertText(text);
      await tab.frames();
    }
    await tab.tap(270, 222);
    await tab.stores(/players\/ace.*profile/i, /"Ace"/);

    await tab.visit(link("slider", "board.txt", "1 2 3 4 5 6 7 0 8"), "Slider Puzzle");
    await tab.tap(310, 410);
    await tab.stores(/players.*profile/, /slider/);

    await tab.visit(link("nonogram", "square.txt", NONOGRAM), "Nonograms");
    await tab.touch([[150, 300], [250, 300]], [[140, 300], [260, 300]]);
    await tab.tap(215, 320);
    await tab.stores(/nonogram-game/, /"4\.1#4\."/);

    await tab.visit(link("maze", "hall.txt", MAZE), "Maze Editor");
    await tab.tap(340, 660);
    await tab.touch([[360, 300]], [[361, 300]], [[362, 300]], [[363, 300]], [[364, 300]]);
    await tab.stores(/players.*profile/, /maze/);

    await tab.visit("#scene=tree", "GUI Tree");
    await tab.visit("#scene=meteor", "Meteor Blaster");
    await tab.tap(120, 165);
    await tab.touch([[90, 730], [300, 730]], [[90, 690], [300, 730]], [[90, 680], [300, 730]]);
    await tab.visit("#scene=menu", "Pentacade");
    await tab.stores(/players.*profile/, /torpedoes_fired: [1-9]/);
  }));

test("once visited, it starts with no network", () =>
  as({ serviceWorkers: "allow" }, async ({ open }) => {
    const tab = await open("#scene=tree");
    await tab.until("the copy", () => tab.page.evaluate(() => navigator.serviceWorker.controller !== null));
    site.setOffline(true);
    try {
      await tab.page.reload();
      await tab.shows("GUI Tree");
    } finally {
      site.setOffline(false);
    }
  }));

test("a browser with no WebGL2 is told so", () =>
  as({}, async ({ context, open }) => {
    await context.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    await (await open()).page.getByText("needs WebGL2").waitFor();
  }));
