// The workers. One cannot be told to stop while it works, so a job that is called off costs its worker.

const MOST_IDLE = 2;
const POLL_INTERVAL = 100;
// Most jobs that are called off end by themselves sooner than a new worker would start.
const GRACE = 400;

export class Jobs {
  #idle = [];

  constructor(program, module) {
    Object.assign(this, { program, module });
  }

  start(id, entry, request) {
    const worker = this.#idle.pop() ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    let [fraction, deadline] = [0, undefined];
    const poll = setInterval(() => {
      if (this.program.followJob(id, fraction)) return;
      clearInterval(poll);
      deadline = setTimeout(() => worker.terminate(), GRACE);
      this.program.wake();
    }, POLL_INTERVAL);
    const end = (reply, failure) => {
      clearInterval(poll);
      clearTimeout(deadline);
      if (reply) this.#idle.push(worker);
      else worker.terminate();
      if (this.#idle.length > MOST_IDLE) this.#idle.shift().terminate();
      this.program.endJob(id, reply, failure);
    };
    worker.onmessage = ({ data }) => ("fraction" in data ? (fraction = data.fraction) : end(data.reply, data.failure));
    worker.onerror = () => end(undefined, "its worker could not be loaded");
    worker.postMessage({ module: this.module, entry, request }, [request.buffer]);
  }
}
