// The two places where files outlast the page. Each holds files and folders by their paths, with a
// version that begins with the time of writing and differs after each write.
//
//   list()                        a Map of every path to its version, or to FOLDER
//   read(path)                    { bytes, version }
//   write(path, bytes, expected)  the new version; null, with nothing written, if it has another
//   remove(path, expected)        does nothing if it has another version
//   makeFolder(path)

const FOLDER = "folder";
const ANY_VERSION = "any";

const isExpected = (version, expected) => !version || [version, ANY_VERSION].includes(expected);

/** The browser's own storage, which all tabs share. */
class BrowserStore {
  #database = new Promise((resolve, reject) => {
    const opening = indexedDB.open("kasuri-editor", 1);
    opening.onupgradeneeded = () =>
      ["versions", "bytes", "folders"].forEach((name) => opening.result.createObjectStore(name));
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });

  constructor() {
    // Each use reports a failure.
    this.#database.catch(() => {});
  }

  /** One transaction. `work` makes its requests, and gives a function that gives the result. */
  async #transact(mode, work) {
    const names = ["versions", "bytes", "folders"];
    const transaction = (await this.#database).transaction(names, mode, { durability: "strict" });
    const result = work(...names.map((name) => transaction.objectStore(name)));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(result());
      transaction.onabort = () => reject(transaction.error ?? new Error("the write was stopped"));
    });
  }

  /** Looking and changing are one transaction, so no other tab can come between them. */
  #change(path, expected, change) {
    return this.#transact("readwrite", (versions, contents) => {
      const found = versions.get(path);
      found.onsuccess = () => isExpected(found.result, expected) && change(versions, contents);
      return () => isExpected(found.result, expected);
    });
  }

  list() {
    return this.#transact("readonly", (versions) => {
      const [paths, values] = [versions.getAllKeys(), versions.getAll()];
      return () => new Map(paths.result.map((path, i) => [path, values.result[i]]));
    });
  }

  read(path) {
    return this.#transact("readonly", (versions, contents) => {
      const [version, bytes] = [versions.get(path), contents.get(path)];
      return () => ({ bytes: bytes.result, version: version.result });
    });
  }

  async write(path, bytes, expected) {
    const version = `${Date.now()} ${Math.random()}`;
    const written = await this.#change(path, expected, (versions, contents) => {
      versions.put(version, path);
      contents.put(bytes, path);
    });
    return written ? version : null;
  }

  remove(path, expected) {
    return this.#change(path, expected, (...both) => both.forEach((each) => each.delete(path)));
  }

  makeFolder(path) {
    return this.#change(path, FOLDER, (versions) => versions.put(FOLDER, path));
  }

  /** The handles of the folders on the computer that were last worked in. */
  folders() {
    return this.#transact("readonly", (versions, contents, folders) => {
      const found = folders.get("open");
      return () => found.result ?? [];
    });
  }

  setFolders(handles) {
    return this.#transact("readwrite", (versions, contents, folders) => {
      folders.put(handles, "open");
      return () => {};
    });
  }
}

/** A folder on the computer. All of it is held in memory, so there are limits. */
class FolderStore {
  static #mostFiles = 5000;
  static #mostBytes = 500e6;
  static #largestFile = 64 << 20;
  #written = new Set();

  constructor(handle) {
    this.handle = handle;
  }

  static #versionOf = (file) => `${file.lastModified} ${file.size}`;

  /** The folder that a path is in, and its name there. */
  async #find(path, create = false) {
    const names = path.split("/");
    const name = names.pop();
    let folder = this.handle;
    for (const each of names) folder = await folder.getDirectoryHandle(each, { create });
    return [folder, name];
  }

  async list() {
    const listed = new Map();
    let bytes = 0;
    const add = async (folder, prefix) => {
      for await (const entry of folder.values()) {
        const path = prefix + entry.name;
        const own = this.#written.has(path);
        if (!own && /^\.|^node_modules$|\.crswap$/.test(entry.name)) continue;

        if (entry.kind === "directory") {
          listed.set(path, FOLDER);
          await add(entry, path + "/");
        } else {
          const file = await entry.getFile();
          if (!own && file.size > FolderStore.#largestFile) continue;
          listed.set(path, FolderStore.#versionOf(file));
          bytes += file.size;
        }
        if (listed.size > FolderStore.#mostFiles || bytes > FolderStore.#mostBytes) {
          throw new Error("it has over 5,000 files or 500 MB. Choose the game's own folder");
        }
      }
    };
    await add(this.handle, "");
    return listed;
  }

  async read(path) {
    const [folder, name] = await this.#find(path);
    const file = await (await folder.getFileHandle(name)).getFile();
    return { bytes: new Uint8Array(await file.arrayBuffer()), version: FolderStore.#versionOf(file) };
  }

  async write(path, bytes, expected) {
    const [folder, name] = await this.#find(path, true);
    const handle = await folder.getFileHandle(name, { create: true });
    const old = await handle.getFile();
    if (old.size > 0 && !isExpected(FolderStore.#versionOf(old), expected)) return null;

    // The browser writes beside the file, and puts that in its place on closing.
    const stream = await handle.createWritable();
    await stream.write(bytes);
    await stream.close();
    this.#written.add(path);
    return FolderStore.#versionOf(await handle.getFile());
  }

  /** The editor deletes nothing on the computer. The file comes back with the next listing. */
  async remove() {}

  async makeFolder(path) {
    await this.#find(path + "/", true);
    this.#written.add(path);
  }
}
