// Drives Chromium through its DevTools protocol, over a pipe, so that no npm package is needed.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

export class Browser {
  #process;
  #calls = new Map();
  #listeners = [];
  #nextId = 1;

  constructor(profile) {
    const flags = [
      "--headless", "--remote-debugging-pipe", `--user-data-dir=${profile}`, "--no-first-run",
      "--disable-background-networking", "--disable-component-update", "--disable-sync",
      "--disable-quic", "--use-angle=swiftshader", "--enable-unsafe-swiftshader",
    ];
    // Chromium does not start as root with its sandbox.
    if (process.getuid() === 0) flags.push("--no-sandbox");
    this.#process = spawn(process.env.CHROMIUM ?? "chromium", flags, {
      stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
    });

    let unread = "";
    this.#process.stdio[4].setEncoding("utf8").on("data", (text) => {
      const messages = (unread + text).split("\0");
      unread = messages.pop();
      for (const message of messages) this.#receive(JSON.parse(message));
    });
  }

  #receive(message) {
    const call = this.#calls.get(message.id);
    if (!call) return this.#listeners.forEach((listener) => listener(message));
    this.#calls.delete(message.id);
    if (message.error) call.reject(new Error(`${call.method}: ${message.error.message}`));
    else call.resolve(message.result);
  }

  send(method, params = {}, sessionId = undefined) {
    const id = this.#nextId++;
    this.#process.stdio[3].write(JSON.stringify({ id, method, params, sessionId }) + "\0");
    return new Promise((resolve, reject) => this.#calls.set(id, { method, resolve, reject }));
  }

  /** Opens a file in a new tab. `prelude` runs there before the page's own scripts. */
  async open(path, { prelude = "", touch = false, ...screen } = {}) {
    const { targetId } = await this.send("Target.createTarget", { url: "about:blank" });
    const { sessionId } = await this.send("Target.attachToTarget", { targetId, flatten: true });
    const page = new Page((method, params) => this.send(method, params, sessionId));
    this.#listeners.push((message) => message.sessionId === sessionId && page.note(message));

    for (const domain of ["Page", "Runtime", "Network"]) await page.send(`${domain}.enable`);
    await page.resize(screen);
    await page.send("Emulation.setTouchEmulationEnabled", { enabled: touch });
    await page.send("Page.addScriptToEvaluateOnNewDocument", { source: prelude });
    await page.send("Page.navigate", { url: pathToFileURL(path).href });
    return page;
  }

  async close() {
    this.send("Browser.close");
    await once(this.#process, "exit");
  }
}

class Page {
  requests = [];
  errors = [];

  constructor(send) {
    this.send = send;
  }

  note({ method, params }) {
    if (method === "Network.requestWillBeSent") this.requests.push(params.request.url);
    if (method === "Runtime.exceptionThrown") {
      this.errors.push(params.exceptionDetails.exception?.description ?? "an exception");
    }
  }

  resize({ width = 400, height = 300, density = 1 }) {
    const metrics = { width, height, deviceScaleFactor: density, mobile: false };
    return this.send("Emulation.setDeviceMetricsOverride", metrics);
  }

  async evaluate(expression) {
    return (await this.send("Runtime.evaluate", { expression, returnByValue: true })).result.value;
  }

  /** Waits for an expression or a function to be true: up to two minutes, for a loaded machine. */
  async until(condition) {
    const holds = typeof condition === "string" ? () => this.evaluate(condition) : condition;
    for (const end = Date.now() + 120_000; Date.now() < end; await sleep(100)) {
      if (await holds()) return;
      if (this.errors.length > 0) break;
    }
    throw new Error(`never true: ${condition}\n${this.errors.join("\n")}`);
  }

  key(code, down) {
    const key = code.replace(/^Key/, "");
    return this.send("Input.dispatchKeyEvent", { type: down ? "keyDown" : "keyUp", code, key });
  }

  async press(code) {
    await this.key(code, true);
    await this.key(code, false);
  }

  mouse(type, x, y) {
    return this.send("Input.dispatchMouseEvent", { type, x, y, button: "left", clickCount: 1 });
  }

  touch(type, ...points) {
    const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
    return this.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  async screenshot() {
    return Buffer.from((await this.send("Page.captureScreenshot")).data, "base64");
  }

  close() {
    return this.send("Page.close");
  }
}
