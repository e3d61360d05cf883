// Files that come from the computer, and go to it. transfers_web.cpp decides where they belong.

const SCRATCH = "/.scratch";
const MOST_ARRIVING_BYTES = 256 << 20;
const MOST_ARRIVING_FILES = 5000;

let arrivals = 0;

/** Puts files, each as [path, File], in a new folder, and gives that. */
async function receive(FS, files) {
  const shown = files.filter(([path]) => !/(^|\/)(\.|__MACOSX\/)/.test(path));
  const bytes = shown.reduce((sum, [, file]) => sum + file.size, 0);
  if (shown.length === 0) throw new Error("there are no files in it");
  if (shown.length > MOST_ARRIVING_FILES || bytes > MOST_ARRIVING_BYTES) {
    throw new Error("a page takes at most 5,000 files and 256 MiB at a time");
  }

  const contents = await Promise.all(shown.map(([, file]) => file.arrayBuffer()));
  const folder = `${SCRATCH}/${++arrivals}`;
  shown.forEach(([path], i) => {
    const whole = `${folder}/${path}`;
    FS.mkdirTree(whole.slice(0, whole.lastIndexOf("/")));
    FS.writeFile(whole, new Uint8Array(contents[i]), { canOwn: true });
  });
  return folder;
}

async function addEntry(entry, files) {
  if (entry.name.startsWith(".") || files.length > MOST_ARRIVING_FILES) return;
  if (entry.isFile) {
    return files.push([entry.fullPath.slice(1), await new Promise(entry.file.bind(entry))]);
  }

  // A folder is read a batch at a time, until one is empty.
  const reader = entry.createReader();
  for (let batch; (batch = await new Promise(reader.readEntries.bind(reader))).length > 0; ) {
    for (const each of batch) await addEntry(each, files);
  }
}

async function addHandle(handle, path, files) {
  if (handle.name.startsWith(".") || files.length > MOST_ARRIVING_FILES) return;
  if (handle.kind === "file") return files.push([path, await handle.getFile()]);
  for await (const each of handle.values()) await addHandle(each, `${path}/${each.name}`, files);
}

/**
 * The files of a drop or a paste. Its items can be taken only while the event lasts. Only Chromium
 * has handles, and it cannot read a folder's entries for a page that was opened from a disk.
 */
async function filesOf(transfer) {
  const items = [...transfer.items].filter(({ kind }) => kind === "file").map((item) => {
    const entry = item.webkitGetAsEntry();
    if (!entry?.isDirectory) return { file: item.getAsFile() };
    return { entry, handle: item.getAsFileSystemHandle?.() };
  });

  const files = [];
  for (const { entry, handle, file } of items) {
    if (file) files.push([file.name, file]);
    else if (handle) await addHandle(await handle, entry.name, files);
    else await addEntry(entry, files);
  }
  return files;
}

/** Shows the system's dialog. Gives no files if it is cancelled. */
function chooseFiles(wholeFolder) {
  const field = document.createElement("input");
  Object.assign(field, { type: "file", multiple: true, webkitdirectory: wholeFolder });
  return new Promise((resolve) => {
    field.onchange = field.oncancel = () =>
      resolve([...field.files].map((file) => [file.webkitRelativePath || file.name, file]));
    field.click();
  });
}

function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();

  // The browser may first ask where to put it.
  setTimeout(() => URL.revokeObjectURL(href), 10 * 60 * 1000);
}
