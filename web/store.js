// Mirrors the program's files to IndexedDB, and lets only one tab have them at a time.

const NAME = "pentacade";
const RETRY_INTERVAL = 5000;
// A tab that is frozen never answers.
const PATIENCE = 3000;

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Store {
  #database;
  // By path, until the database has taken them. `undefined` deletes a file.
  #unwritten = new Map();
  #writing = Promise.resolve();
  #isDue = false;
  isFailing = false;
  #release = () => {};

  constructor(report) {
    this.report = report;
  }

  get hasUnwritten() {
    return this.#unwritten.size > 0;
  }

  // Asks any other tab to finish, and waits for it. `onAsked` and `onLost` are for our own turn.
  async takeOver(onAsked, onLost) {
    const channel = new BroadcastChannel(NAME);
    channel.postMessage("hand over");
    const hold = (options) =>
      new Promise((resolve, reject) => {
        let isHeld = false;
        const held = () => ((isHeld = true), resolve(), new Promise((release) => (this.#release = release)));
        navigator.locks.request(NAME, options, held).catch((error) => (isHeld ? this.#lose(onLost) : reject(error)));
      });
    // A page that is not served over HTTPS has no locks.
    if (navigator.locks) await hold({ signal: AbortSignal.timeout(PATIENCE) }).catch(() => hold({ steal: true }));
    else await new Promise((resolve) => setTimeout(resolve, PATIENCE));
    channel.onmessage = onAsked;
  }

  #lose(onLost) {
    this.#database?.close();
    onLost();
  }

  // Every stored file, as pairs of a path and its bytes.
  async open() {
    try {
      const request = indexedDB.open(NAME, 1);
      request.onupgradeneeded = () => request.result.createObjectStore("files");
      const database = await outcome(request);
      const files = database.transaction("files").objectStore("files");
      const [paths, contents] = await Promise.all([outcome(files.getAllKeys()), outcome(files.getAll())]);
      // Only now, so that what could not be read is never written over.
      this.#database = database;
      return paths.map((path, index) => [path, contents[index]]);
    } catch (error) {
      this.#fail(error);
      return [];
    }
  }

  keep(path, bytes) {
    this.#unwritten.set(path, bytes);
    if (this.#isDue) return;
    this.#isDue = true;
    // All that one frame writes goes in one transaction.
    queueMicrotask(() => this.flush());
  }

  flush() {
    return (this.#writing = this.#writing.then(() => this.#write()));
  }

  async close() {
    await this.flush();
    this.#database?.close();
    this.#release();
  }

  async #write() {
    this.#isDue = false;
    if (!this.#database || !this.hasUnwritten) return;
    const batch = new Map(this.#unwritten);
    try {
      await new Promise((resolve, reject) => {
        const transaction = this.#database.transaction("files", "readwrite");
        const files = transaction.objectStore("files");
        for (const [path, bytes] of batch) bytes ? files.put(bytes, path) : files.delete(path);
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
        transaction.commit();
      });
      for (const [path, bytes] of batch) if (this.#unwritten.get(path) === bytes) this.#unwritten.delete(path);
      this.isFailing = false;
    } catch (error) {
      this.#fail(error);
      clearTimeout(this.retry);
      this.retry = setTimeout(() => this.flush(), RETRY_INTERVAL);
    }
  }

  #fail(error) {
    const cause = error?.name === "QuotaExceededError" ? "is full" : `was refused (${error?.name})`;
    const advice = "Your work lasts only until this page closes. Export, in Settings, saves all of it as a file.";
    if (!this.isFailing) this.report(`The browser's storage ${cause}. ${advice}`);
    this.isFailing = true;
  }
}
