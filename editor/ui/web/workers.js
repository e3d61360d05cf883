// Other cores. A page that is opened from a disk, or from a host that sends no special headers, can
// share no memory, so each worker is a copy of the program that carries out one order at a time.

/** A worker runs this, after the program's own script. */
function serveOrders() {
  let program;
  let order;
  onmessage = async ({ data }) => {
    order = data.order;
    try {
      program ??= await createEditor({
        page: { order: () => order, answer: (value) => postMessage(value) },
        instantiateWasm: (imports, take) => take(new WebAssembly.Instance(data.module, imports)),
      });
      program._editor_work();
    } catch (error) {
      reportError(error);
    }
  };
}

class Workers {
  count = Math.min(navigator.hardwareConcurrency || 1, 8);
  #module;
  #address;
  #waiting = [];
  #idle = [];
  #busy = new Map();
  #timer;

  constructor(module, programScript) {
    this.#module = module;
    const script = new Blob([programScript, `;(${serveOrders})()`], { type: "text/javascript" });
    this.#address = URL.createObjectURL(script);
  }

  /** Gives the answer, or null if no worker can give one. */
  work(order, number) {
    return new Promise((answer) => {
      this.#waiting.push({ order, number, answer });
      this.#handOut();
    });
  }

  drop(number) {
    const waiting = this.#waiting.findIndex((job) => job.number === number);
    if (waiting >= 0) return this.#waiting.splice(waiting, 1)[0].answer(null);

    const [worker] = [...this.#busy].find(([, job]) => job.number === number) ?? [];
    if (!worker) return;
    worker.terminate();
    this.#finish(worker, null);
  }

  #finish(worker, value) {
    this.#busy.get(worker)?.answer(value);
    this.#busy.delete(worker);

    // Orders are dropped together, so none is begun before the rest have been.
    queueMicrotask(() => this.#handOut());
  }

  #start() {
    const worker = new Worker(this.#address);
    worker.onmessage = ({ data }) => {
      if (this.#busy.has(worker)) this.#idle.push(worker);
      this.#finish(worker, data);
    };

    // A host can forbid workers. The page then does the work itself, in slices.
    worker.onerror = () => {
      this.count = 0;
      worker.terminate();
      this.#finish(worker, null);
    };
    return worker;
  }

  #handOut() {
    try {
      while (this.#waiting.length > 0 && this.#busy.size < this.count) {
        const worker = this.#idle.pop() ?? this.#start();
        worker.postMessage({ module: this.#module, order: this.#waiting[0].order });
        this.#busy.set(worker, this.#waiting.shift());
      }
    } catch {
      this.count = 0;
    }
    if (this.count === 0) this.#waiting.splice(0).forEach((job) => job.answer(null));

    // A worker that is left idle gives its memory back.
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#idle.splice(0).forEach((each) => each.terminate()), 30000);
  }
}
