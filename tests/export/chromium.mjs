// Drives Chromium, headless, through its DevTools protocol.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { pathToFileURL } from "node:url";
import { Connection, Page } from "./browser.mjs";

const modifierBits = { AltLeft: 1, ControlLeft: 2, MetaLeft: 4, ShiftLeft: 8 };

class ChromiumPage extends Page {
  #modifiers = 0;

  constructor(connection, sessionId, storage) {
    super();
    this.storage = storage;
    this.send = (method, params) => connection.send(method, params, { sessionId });
    connection.listeners.push((message) => message.sessionId === sessionId && this.#note(message));
  }

  #note({ method, params }) {
    if (method === "Network.requestWillBeSent") this.requests.push(params.request.url);
    if (method === "Page.javascriptDialogOpening") {
      this.questions++;
      this.send("Page.handleJavaScriptDialog", { accept: true });
    }
    if (method === "Runtime.exceptionThrown") {
      this.errors.push(params.exceptionDetails.exception?.description ?? "an exception");
    }
  }

  resize({ width = 400, height = 300, density = 1, touch = false }) {
    const metrics = { width, height, deviceScaleFactor: density, mobile: touch };
    return this.send("Emulation.setDeviceMetricsOverride", metrics);
  }

  async evaluate(expression) {
    return (await this.send("Runtime.evaluate", { expression, returnByValue: true })).result.value;
  }

  key(code, down) {
    const bit = modifierBits[code] ?? 0;
    this.#modifiers = down ? this.#modifiers | bit : this.#modifiers & ~bit;
    return this.send("Input.dispatchKeyEvent", {
      type: down ? "keyDown" : "keyUp", code, key: code.replace(/^(Key|Digit)/, ""),
      modifiers: this.#modifiers,
      // The browser's own shortcuts, such as for pasting, go by this.
      windowsVirtualKeyCode: code.startsWith("Key") ? code.charCodeAt(3) : 0,
    });
  }

  async type(text) {
    for (const key of text) {
      await this.send("Input.dispatchKeyEvent", { type: "keyDown", key, text: key });
      await this.send("Input.dispatchKeyEvent", { type: "keyUp", key });
    }
  }

  async drop(files, x, y) {
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await this.send("Input.dispatchDragEvent", { type, x, y, data });
    }
  }

  mouse(type, x, y) {
    return this.send("Input.dispatchMouseEvent", { type, x, y, button: "left", clickCount: 1 });
  }

  wheel(x, y, deltaY) {
    return this.send("Input.dispatchMouseEvent", { type: "mouseWheel", x, y, deltaX: 0, deltaY });
  }

  touch(type, ...points) {
    const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
    return this.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  async screenshot() {
    return Buffer.from((await this.send("Page.captureScreenshot")).data, "base64");
  }

  show() {
    return this.send("Page.bringToFront");
  }

  close() {
    return this.send("Page.close");
  }
}

export async function start(profile) {
  const flags = [
    "--headless", "--remote-debugging-pipe", `--user-data-dir=${profile}`, "--no-first-run",
    "--use-angle=swiftshader", "--enable-unsafe-swiftshader",
    // Else keys that come before a page's first paint are dropped.
    "--allow-pre-commit-input",
    // Chromium's own services stay off the network.
    "--disable-background-networking", "--disable-component-update", "--disable-sync",
    "--disable-quic", "--no-proxy-server", "--host-resolver-rules=MAP * ^NOTFOUND",
  ];
  // Chromium does not start as root with its sandbox.
  if (process.getuid() === 0) flags.push("--no-sandbox");
  const child = spawn(process.env.CHROMIUM ?? "chromium", flags, {
    stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
  });

  const connection = new Connection((text) => child.stdio[3].write(text + "\0"));
  let unread = "";
  child.stdio[4].setEncoding("utf8").on("data", (text) => {
    const messages = (unread + text).split("\0");
    unread = messages.pop();
    messages.forEach((message) => connection.receive(message));
  });

  const downloads = { behavior: "allow", downloadPath: `${profile}/downloads` };
  return {
    async open(path, { prelude = "", touch = false, beside, ...screen } = {}) {
      const storage = beside?.storage ?? (await connection.send("Target.createBrowserContext"));
      await connection.send("Browser.setDownloadBehavior", { ...downloads, ...storage });
      const tab = await connection.send("Target.createTarget", { url: "about:blank", ...storage });
      const session = await connection.send("Target.attachToTarget", { ...tab, flatten: true });
      const page = new ChromiumPage(connection, session.sessionId, storage);

      for (const domain of ["Page", "Runtime", "Network"]) await page.send(`${domain}.enable`);
      await page.resize({ ...screen, touch });
      await page.send("Emulation.setTouchEmulationEnabled", { enabled: touch });
      await page.send("Page.addScriptToEvaluateOnNewDocument", { source: prelude });
      await page.send("Page.navigate", { url: pathToFileURL(path).href });
      return page;
    },

    async close() {
      connection.send("Browser.close");
      await once(child, "exit");
    },

    async crash() {
      child.kill("SIGKILL");
      await once(child, "exit");
    },
  };
}
