// Where the designer's files are kept, and what the page says when they cannot be.

const HOME = "/projects";
const COMPUTER = "/computer";

class Storage {
  #FS;
  #warn;
  #home;
  #folders = [];
  #changed = true;
  #timer;
  #busy = false;
  #persisting;
  #othersClaims = [];
  #claims = [];

  constructor(FS, warn) {
    this.#FS = FS;
    this.#warn = warn;
    this.#home = new Mirror(FS, HOME, new BrowserStore(), warn);
    FS.mkdir(COMPUTER, 0o555);
  }

  /** `ask` puts a question and its answers to the designer, and gives the one that was chosen. */
  async load(ask) {
    const locks = await navigator.locks?.query().catch(() => {});
    this.#othersClaims = locks?.held.map(({ name }) => name) ?? [];
    await this.#home.pull().catch((error) => (this.#home.trouble = error));

    const handles = await this.#home.store.folders().catch(() => []);
    for (const handle of handles) await this.#reopen(handle, ask);
    if (handles.length > this.#folders.length) this.#rememberFolders();

    // Every save ends by renaming a draft.
    for (const name of ["rename", "unlink", "mkdir", "rmdir"]) {
      const act = this.#FS[name];
      this.#FS[name] = (...values) => (this.#noteChange(), act(...values));
    }
    addEventListener("focus", () => this.#keepIn(0));
    this.#showTrouble();
    this.#keepIn(0);
  }

  #noteChange() {
    if (!this.#changed) this.#keepIn(0);
    this.#changed = true;
  }

  #keepIn(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.keep(), milliseconds);
  }

  /** Brings memory and the stores into step, now and then about once a second. */
  async keep() {
    if (this.#busy) return;
    this.#busy = true;
    const mirrors = [...this.#folders, this.#home];
    const failing = () => mirrors.some((mirror) => mirror.trouble);
    const began = performance.now();

    if (this.#changed || failing()) {
      this.#changed = false;
      await Promise.all(mirrors.map((mirror) => mirror.push()));
      await Promise.all(mirrors.map((mirror) => mirror.pushRemovals(!failing())));
      this.#showTrouble();
    }

    // A file that another program is writing cannot be read, and is there the next time.
    if (!document.hidden && !this.#changed) {
      await Promise.allSettled(mirrors.map((mirror) => mirror.pull()));
    }
    this.#busy = false;
    this.#keepIn(this.#changed ? 0 : Math.max(1000, 10 * (performance.now() - began)));
  }

  hasUnkeptFiles() {
    return [...this.#folders, this.#home].some((mirror) => mirror.hasUnkeptFiles());
  }

  #showTrouble() {
    const folder = this.#folders.find((mirror) => mirror.trouble);
    const { trouble } = folder ?? this.#home;
    const cause = folder ? `The folder ${folder.store.handle.name} cannot be written to ` +
        `(${trouble.message.replace(/\.$/, "")})`
      : trouble?.name === "QuotaExceededError" ? "This browser's storage is full"
      : "This browser's storage is blocked";

    const notice = document.getElementById("notice");
    const text = `${cause}. What you save is only in this tab, and is lost when it closes.`;
    if (notice.firstChild.textContent !== text) notice.firstChild.textContent = text;
    notice.hidden = !trouble;
  }

  /** Asks the browser not to clear its storage when the disk runs short. It may ask its user. */
  askToPersist() {
    this.#persisting ??= navigator.storage?.persist().catch(() => {});
  }

  // Folders on the computer.

  async #mount(handle) {
    const FS = this.#FS;
    for (const mirror of this.#folders) {
      if (await mirror.store.handle.isSameEntry(handle)) return mirror.root;
    }

    const store = new FolderStore(handle);
    await store.list();
    const name = handle.name.replace(/[\\/]/g, "") || "drive";
    let root = `${COMPUTER}/${name}`;
    for (let number = 2; FS.analyzePath(root).exists; number++) root = `${COMPUTER}/${name} ${number}`;

    FS.chmod(COMPUTER, 0o755);
    const mirror = new Mirror(FS, root, store, this.#warn);
    FS.chmod(COMPUTER, 0o555);
    this.#folders.push(mirror);
    await mirror.pull();
    return root;
  }

  #rememberFolders() {
    this.#home.store.setFolders(this.#folders.map(({ store }) => store.handle)).catch(() => {});
  }

  /** A browser may want leave again, which it asks for only after a click. */
  async #reopen(handle, ask) {
    const mode = { mode: "readwrite" };
    try {
      if ((await handle.queryPermission(mode)) !== "granted") {
        const question = `You were working in the folder ${handle.name} on this computer.`;
        if ((await ask(question, "Open it again", "Leave it")) !== "Open it again") return;
        if ((await handle.requestPermission(mode)) !== "granted") return;
      }
      await this.#mount(handle);
    } catch (error) {
      this.#warn(`The folder ${handle.name} was not opened: ${error.message}`);
    }
  }

  async openFolder() {
    try {
      const folder = await this.#mount(await showDirectoryPicker({ mode: "readwrite" }));
      this.#rememberFolders();
      return { folder };
    } catch (error) {
      if (error.name === "AbortError") return {};
      return { trouble: `The folder was not opened: ${error.message}` };
    }
  }

  // FolderLock. The browser drops a tab's locks when it dies.

  claim(folder) {
    const name = `kasuri ${folder}`;
    if (this.#othersClaims.includes(name)) return -1;

    const dropped = new Promise((drop) => this.#claims.push(drop));
    navigator.locks?.request(name, () => dropped).catch(() => {});
    return this.#claims.length - 1;
  }

  dropClaim(number) {
    this.#claims[number]();
  }
}
