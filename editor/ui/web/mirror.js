// The editor reads and writes files in memory, and never waits. A Mirror keeps one folder of those
// in step with a store, in both directions. To the editor, a save by another tab is thus a file
// that another program has changed, and it asks before replacing one.

/** Settings and recovery copies, which are in hidden folders. The last to write one wins. */
const isEditorsOwn = (path) => /^\.(config|local)(\/|$)/.test(path);

class Mirror {
  /** For each path, its stamp in memory and its version in the store when they last agreed. */
  #agreed = new Map();
  #warn;
  #FS;

  /** Why the last push() left something unwritten. */
  trouble = null;

  constructor(FS, root, store, warn) {
    Object.assign(this, { root, store });
    this.#FS = FS;
    this.#warn = warn;
    FS.mkdirTree(root);
  }

  #whole(path) {
    return `${this.root}/${path}`;
  }

  #stampOf(path) {
    const { object } = this.#FS.analyzePath(this.#whole(path));
    if (!object) return undefined;
    return this.#FS.isDir(object.mode) ? FOLDER : `${object.id} ${object.mtime}`;
  }

  /** Every path in memory, with its stamp. */
  #scan(prefix = "", found = new Map()) {
    for (const name of this.#FS.readdir(this.#whole(prefix))) {
      if ([".", "..", ".export"].includes(name)) continue;

      const path = prefix + name;
      const stamp = this.#stampOf(path);
      if (stamp !== FOLDER || !isEditorsOwn(path)) found.set(path, stamp);
      if (stamp === FOLDER) this.#scan(path + "/", found);
    }
    return found;
  }

  #changes() {
    return [...this.#scan()].filter(([path, stamp]) => this.#agreed.get(path)?.stamp !== stamp);
  }

  /** Whether closing the page now would lose any of the designer's files. */
  hasUnkeptFiles() {
    return this.#changes().some(([path, stamp]) => stamp !== FOLDER && !isEditorsOwn(path));
  }

  async #write(path, stamp) {
    if (stamp === FOLDER) {
      await this.store.makeFolder(path);
      return this.#agreed.set(path, { stamp, version: FOLDER });
    }

    const expected = isEditorsOwn(path) ? ANY_VERSION : this.#agreed.get(path)?.version;
    const version = await this.store.write(path, this.#FS.readFile(this.#whole(path)), expected);
    if (version) return this.#agreed.set(path, { stamp, version });

    // Both changed it in the same moment. The store's keeps the name, and this one gets another.
    const time = new Date().toTimeString().slice(0, 8).replaceAll(":", ".");
    const aside = path.replace(/(\.[^./]*)?$/, (ending) => ` (${time})${ending}`);
    const theirs = await this.store.read(path);
    this.#FS.rename(this.#whole(path), this.#whole(aside));
    this.#take(path, theirs);
    this.#warn(`Another tab or program changed ${path} just as it was saved here. ` +
      `What you saved is now ${aside}.`);
  }

  /** Writes what has changed in memory. One file that does not fit keeps no other out. */
  async push() {
    const writes = this.#changes().map(([path, stamp]) => this.#write(path, stamp));
    const failed = (await Promise.allSettled(writes)).find(({ status }) => status === "rejected");
    this.trouble = failed?.reason ?? null;
  }

  /** Removes what is gone from memory. A recovery copy stays until all is `safe`. */
  async pushRemovals(safe) {
    const gone = [...this.#agreed].filter(([path]) => this.#stampOf(path) === undefined);
    await Promise.allSettled(gone.map(async ([path, { version }]) => {
      if (isEditorsOwn(path) && !safe) return;
      await this.store.remove(path, version);
      this.#agreed.delete(path);
    }));
  }

  #take(path, { bytes, version }) {
    const FS = this.#FS;
    const whole = this.#whole(path);
    if (version === FOLDER) {
      FS.mkdirTree(whole);
    } else {
      FS.mkdirTree(whole.slice(0, whole.lastIndexOf("/")));
      FS.writeFile(whole, bytes, { canOwn: true });
      FS.utime(whole, parseInt(version), parseInt(version));
    }
    this.#agreed.set(path, { stamp: this.#stampOf(path), version });
  }

  /** Takes what has changed in the store, but nothing over a change that is yet to be pushed. */
  async pull() {
    const listed = await this.store.list();
    const changed = [...listed].filter(([path, now]) => this.#agreed.get(path)?.version !== now);
    const files = await Promise.all(changed.map(([path, version]) =>
      version === FOLDER ? { version } : this.store.read(path)));

    // From here on nothing waits, so the editor sees all of it at once.
    const isAsAgreed = (path) => this.#stampOf(path) === this.#agreed.get(path)?.stamp;
    changed.forEach(([path], i) => files[i].version && isAsAgreed(path) && this.#take(path, files[i]));

    for (const path of [...this.#agreed.keys()].filter((each) => !listed.has(each)).sort().reverse()) {
      const whole = this.#whole(path);
      if (isAsAgreed(path) && this.#stampOf(path) !== FOLDER) this.#FS.unlink(whole);
      if (this.#stampOf(path) === FOLDER && this.#FS.readdir(whole).length === 2) this.#FS.rmdir(whole);
      this.#agreed.delete(path);
    }
  }
}
