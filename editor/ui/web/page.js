// Starts the editor, calls for its frames, and offers it what editor/system/page.hpp asks for. The
// other scripts of this folder come before this one, in one scope.

const canvas = document.getElementById("canvas");
const cover = document.getElementById("cover");
const progress = document.getElementById("progress");

/** Shows a text in the editor's place, and gives the answer that is clicked, if it has any. */
function say(text, ...answers) {
  cover.hidden = false;
  cover.querySelector("p").textContent = text;
  return new Promise((resolve) => cover.querySelector("div").replaceChildren(...answers.map((answer) =>
    Object.assign(document.createElement("button"), {
      textContent: answer,
      onclick: () => (say("Starting Kasuri…"), resolve(answer)),
    }))));
}

/** A digit counts the bytes of padding. Then each four bytes are five signs from "(" on, with # for <. */
function bytesOf(base85) {
  const words = new DataView(new ArrayBuffer(((base85.length - 1) / 5) * 4));
  for (let at = 1, to = 0; at < base85.length; to += 4) {
    let word = 0;
    for (const end = at + 5; at < end; at++) {
      const sign = base85.charCodeAt(at);
      word = word * 85 + (sign === 35 ? 60 : sign) - 40;
    }
    words.setUint32(to, word);
  }
  return new Uint8Array(words.buffer, 0, words.byteLength - Number(base85[0]));
}

/** The files in the page, by path. Loading them was the first half of the progress. */
async function unpackFiles() {
  const pieces = [...document.querySelectorAll("script[data-path]")];
  const files = new Map();
  for (const [index, piece] of pieces.entries()) {
    const { path } = piece.dataset;
    files.set(path, [...(files.get(path) ?? []), bytesOf(piece.textContent)]);
    piece.remove();
    progress.value = 0.5 + (0.2 * index) / pieces.length;
  }

  await Promise.all([...files].map(async ([path, packed]) => {
    const stream = new Blob(packed).stream().pipeThrough(new DecompressionStream("gzip"));
    files.set(path, new Uint8Array(await new Response(stream).arrayBuffer()));
    progress.value += 0.2 / files.size;
  }));
  return files;
}

/** Lays out an installation. Nothing can be saved where it would not be kept. */
function install(FS, files) {
  const folders = new Set(["/", "/dev", "/proc"]);
  for (const [path, bytes] of files) {
    const names = path.split("/");
    for (let i = 2; i < names.length; i++) folders.add(names.slice(0, i).join("/"));
    FS.mkdirTree(names.slice(0, -1).join("/"));
    FS.writeFile(path, bytes, { canOwn: true });
    FS.chmod(path, 0o444);
  }
  FS.symlink("/kasuri/bin/kasuri-editor", "/proc/self/exe");
  FS.mkdir("/kasuri/bin");
  FS.mkdir(SCRATCH);
  ["/tmp", "/home/web_user", "/home"].forEach((folder) => FS.rmdir(folder));
  folders.forEach((folder) => FS.chmod(folder, 0o555));
  FS.chdir(HOME);
}

/** Calls the editor when it has something to do. A hidden page gets no frames from the browser. */
class Loop {
  #program;
  #timer;
  #frame;
  #failed;

  start(program) {
    this.#program = program;
    this.step();
  }

  wake() {
    if (!this.#program || (this.#frame && !document.hidden)) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.step());
  }

  /** With `now`, a hidden page does not wait for a timer, which the browser would put off. */
  step(now = false) {
    if (!this.#program || this.#failed) return;
    clearTimeout(this.#timer);
    const rest = this.#guard(() => this.#program._editor_rest());
    if (this.#frame && !document.hidden) return;

    if (rest > 0) this.#timer = setTimeout(() => this.step(), rest * 1000);
    else if (!document.hidden) this.#frame = requestAnimationFrame(() => this.#draw());
    else if (now) this.#draw();
    else this.#timer = setTimeout(() => this.#draw(), 250);
  }

  #draw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = null;
    this.#guard(() => (this.#program._editor_rest(), this.#program._editor_frame()));
    this.step();
  }

  #guard(work) {
    try {
      return this.#failed ? 1 : work();
    } catch (error) {
      this.#failed = true;
      progress.hidden = true;
      reportError(error);
      say(`Kasuri has stopped: ${error.message ?? error}\n\nWhat the browser has kept is safe, and ` +
        "unsaved changes are offered after a reload.", "Reload").then(() => location.reload());
    }
  }
}

async function start() {
  const loop = new Loop();
  const events = [];
  const answers = [];
  let questions = 0;
  let unsaved = false;

  const send = (event) => {
    if (event.kind === "pointer" && events.at(-1)?.kind === "pointer") events.pop();
    events.push({ time: performance.now() / 1000, ...event });
    loop.wake();
  };
  const warn = (text) => send({ kind: "warning", text });

  say("Starting Kasuri…");
  const files = await unpackFiles();
  const module = await WebAssembly.compile(files.get("program"));
  files.delete("program");
  const page = {};
  const program = await createEditor({
    canvas,
    page,
    preRun: ({ ENV }) => Object.assign(ENV, { HOME }),
    instantiateWasm: (imports, take) => (WebAssembly.instantiate(module, imports).then(take), {}),
  });

  const { FS } = program;
  const storage = new Storage(FS, warn);
  const workers = new Workers(module, document.getElementById("program").textContent);
  install(FS, files);
  progress.value = 0.95;
  await storage.load(say);

  const arrive = (chosen) => chosen.then((each) => (each.length > 0 ? receive(FS, each) : null))
    .catch((error) => warn(`Nothing was brought in: ${error.message}`));
  const drop = async (transfer, at) => {
    const folder = await arrive(filesOf(transfer));
    if (folder) send({ kind: "drop", folder, at });
  };
  const middle = () => [canvas.width / 2, canvas.height / 2];
  const keyboard = new Keyboard(send, (transfer) => drop(transfer, middle()));

  Object.assign(page, {
    takeEvents: () => events.splice(0),
    takeAnswers: () => answers.splice(0),
    ask({ name, argument }) {
      const number = ++questions;
      page[name](argument, number).then((value) => {
        answers.push({ number, value });
        if (document.hidden) loop.step(true);
        else loop.wake();
      });
      return number;
    },
    show(state) {
      if (unsaved && !state.unsaved) storage.askToPersist();
      unsaved = state.unsaved;
      if (document.title !== state.title) document.title = state.title;
      canvas.style.cursor = CURSORS[state.cursor] ?? "none";
      keyboard.show(state.wantsText, state.caret);
      cover.hidden = true;
    },
    keyWords,
    clipboard: () => keyboard.clipboard,
    knowsClipboard: () => keyboard.knowsClipboard,
    readClipboard: () => keyboard.readClipboard(),
    setClipboard: (text) => keyboard.setClipboard(text),
    download: ({ name, address, size }) => download(name, program.HEAPU8.slice(address, address + size)),
    chooseFiles: (wholeFolder) => arrive(chooseFiles(wholeFolder)),
    opensFolders: () => "showDirectoryPicker" in window,
    openFolder: () => storage.openFolder(),
    claim: (folder) => storage.claim(folder),
    dropClaim: (number) => storage.dropClaim(number),
    workerCount: () => workers.count,
    work: (order, number) => workers.work(order, number),
    dropWork: (number) => workers.drop(number),
  });

  listenToPointer(canvas, send, () => keyboard.focus());
  new ResizeObserver(() => loop.wake()).observe(canvas);
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    keyboard.focus();
    drop(event.dataTransfer, pointOf(event));
  };
  const notice = document.getElementById("notice");
  notice.onmousedown = (event) => event.preventDefault();
  notice.lastChild.onclick = () => send({ kind: "command", id: "file.download_all" });

  const keepNow = () => {
    send({ kind: "hidden" });
    loop.step();
    storage.keep();
  };
  document.addEventListener("visibilitychange", keepNow);
  addEventListener("beforeunload", (event) => {
    keepNow();
    if (unsaved || storage.hasUnkeptFiles()) event.preventDefault();
  });

  if (!program._editor_start()) throw new Error("it needs WebGL 2, which is missing or turned off");
  loop.start(program);

  // For a program that drives the editor from outside: see host/ui_report.hpp.
  window.kasuri = {
    FS,
    report() {
      const file = `${SCRATCH}/report.json`;
      events.push({ kind: "report", file });
      loop.step();
      return JSON.parse(FS.readFile(file, { encoding: "utf8" }));
    },
  };
}

start().catch((error) => {
  progress.hidden = true;
  say(`Kasuri cannot run in this browser: ${error.message ?? error}`);
  console.error(error);
});
