// Drives Firefox through WebDriver BiDi. It needs a display: headless, it has no WebGL 2.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { Connection, Page } from "./browser.mjs";

// Debian's node-ws, found through NODE_PATH.
const WebSocket = createRequire(import.meta.url)("ws");

const preferences = {
  // Firefox's own services stay off the network. Remote control turns off most of them already.
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "media.gmp-manager.updateEnabled": false,

  // With no sound device, an AudioContext never runs.
  "media.cubeb.force_mock_context": true,
  "browser.download.folderList": 2,
  "browser.download.alwaysOpenPanel": false,
  "dom.disable_beforeunload": false,
  "webgl.force-enabled": true,
  "dom.w3c_touch_events.enabled": 1,
  "full-screen-api.transition-duration.enter": "0 0",
  "full-screen-api.transition-duration.leave": "0 0",
};

/** WebDriver's characters for keys that type none. */
const keyValues = {
  Tab: "\uE004", Enter: "\uE006", ShiftLeft: "\uE008", ControlLeft: "\uE009", AltLeft: "\uE00A",
  Escape: "\uE00C", Space: " ", ArrowLeft: "\uE012", ArrowUp: "\uE013", ArrowRight: "\uE014",
  ArrowDown: "\uE015", F2: "\uE032", F5: "\uE035", F6: "\uE036", F9: "\uE039", F11: "\uE03B",
};

const moveTo = ([x, y]) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) });

class FirefoxPage extends Page {
  #context;
  #fingers = 0;

  constructor(connection, context, storage) {
    super();
    this.#context = context;
    this.storage = storage;
    this.send = (method, params) => connection.send(method, { context, ...params });
    connection.listeners.push((message) => this.#note(message));
  }

  #note({ method, params }) {
    if ((params.context ?? params.source?.context) !== this.#context) return;
    if (method === "network.beforeRequestSent") this.requests.push(params.request.url);
    if (method === "browsingContext.userPromptOpened") this.questions++;
    if (method === "log.entryAdded" && params.type === "javascript") this.errors.push(params.text);
  }

  #perform(...actions) {
    return this.send("input.performActions", { actions });
  }

  resize({ width = 400, height = 300, density = 1 }) {
    const metrics = { viewport: { width, height }, devicePixelRatio: density };
    return this.send("browsingContext.setViewport", metrics);
  }

  async evaluate(source) {
    const { result } = await this.send("script.evaluate", {
      expression: `JSON.stringify((0, eval)(${JSON.stringify(source)}))`,
      target: { context: this.#context }, awaitPromise: false,
    });
    return result?.value && JSON.parse(result.value);
  }

  key(code, down) {
    const value = keyValues[code] ?? code.replace(/^(Key|Digit)/, "").toLowerCase();
    const actions = [{ type: down ? "keyDown" : "keyUp", value }];
    return this.#perform({ type: "key", id: "keyboard", actions });
  }

  type(text) {
    const actions = [...text].flatMap((value) => [{ type: "keyDown", value }, { type: "keyUp", value }]);
    return this.#perform({ type: "key", id: "keyboard", actions });
  }

  /** The protocol cannot drag files, so the page is sent an event that holds them. */
  drop(paths, clientX, clientY) {
    const files = paths.map((path) => [basename(path), [...readFileSync(path)]]);
    return this.evaluate(`{
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of ${JSON.stringify(files)}) {
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      }
      document.dispatchEvent(new DragEvent("drop", { dataTransfer, ...${JSON.stringify({ clientX, clientY })} }));
    }`);
  }

  mouse(type, x, y) {
    const change = { mousePressed: "pointerDown", mouseReleased: "pointerUp" }[type];
    const actions = [moveTo([x, y]), ...(change ? [{ type: change, button: 0 }] : [])];
    return this.#perform({ type: "pointer", id: "mouse", actions });
  }

  wheel(x, y, deltaY) {
    const actions = [{ type: "scroll", x, y, deltaX: 0, deltaY }];
    return this.#perform({ type: "wheel", id: "wheel", actions });
  }

  /** As in Chromium, `points` are the fingers that are down; a touchEnd lifts them all. */
  async touch(type, ...points) {
    const count = type === "touchEnd" ? 0 : points.length;
    for (let finger = 0; finger < Math.max(count, this.#fingers); finger++) {
      const actions = [finger < count ? moveTo(points[finger]) : { type: "pointerUp", button: 0 }];
      if (finger >= this.#fingers) actions.push({ type: "pointerDown", button: 0 });
      const parameters = { pointerType: "touch" };
      await this.#perform({ type: "pointer", id: `finger ${finger}`, parameters, actions });
    }
    this.#fingers = count;
  }

  async screenshot() {
    return Buffer.from((await this.send("browsingContext.captureScreenshot")).data, "base64");
  }

  show() {
    return this.send("browsingContext.activate");
  }

  close() {
    return this.send("browsingContext.close");
  }
}

/** Firefox prints the address, on this machine, at which it listens. */
async function addressOf(child) {
  for await (const line of createInterface(child.stderr)) {
    const address = line.match(/listening on (ws:\S+)/)?.[1];
    if (address) return address;
  }
  throw new Error("Firefox did not start");
}

export async function start(profile) {
  mkdirSync(profile, { recursive: true });
  const all = { ...preferences, "browser.download.dir": `${profile}/downloads` };
  writeFileSync(`${profile}/user.js`, Object.entries(all).map(([name, value]) =>
    `user_pref("${name}", ${JSON.stringify(value)});\n`).join(""));
  const flags = ["--no-remote", "--profile", profile, "--remote-debugging-port", "0"];
  const child = spawn(process.env.FIREFOX ?? "firefox-esr", flags, {
    stdio: ["ignore", "ignore", "pipe"], env: { ...process.env, HOME: profile },
  });
  process.on("exit", () => child.kill());

  const socket = new WebSocket(`${await addressOf(child)}/session`);
  child.stderr.resume();
  await once(socket, "open");
  const connection = new Connection((text) => socket.send(text));
  socket.on("message", (text) => connection.receive(text));
  await connection.send("session.new", { capabilities: {} });
  await connection.send("session.subscribe", {
    events: ["log.entryAdded", "network.beforeRequestSent", "browsingContext.userPromptOpened"],
  });

  return {
    async open(path, { prelude = "", beside, ...screen } = {}) {
      const storage = beside?.storage ?? (await connection.send("browser.createUserContext"));
      const tab = await connection.send("browsingContext.create", { type: "tab", ...storage });
      const page = new FirefoxPage(connection, tab.context, storage);

      await page.resize(screen);
      await connection.send("script.addPreloadScript", {
        functionDeclaration: `() => { ${prelude} }`, contexts: [tab.context],
      });
      await page.send("browsingContext.navigate", { url: pathToFileURL(path).href, wait: "none" });
      return page;
    },

    async close() {
      connection.send("browser.close");
      await once(child, "exit");
    },

    async crash() {
      socket.on("error", () => {});
      child.kill("SIGKILL");
      await once(child, "exit");
    },
  };
}
