// Works the editor in a page with the browser's own clicks and keys, as tests/e2e does in a window.
// A widget is found by its name, or by the end of its scoped name.

import { existsSync, readFileSync, statSync } from "node:fs";

const modifierCodes = { Ctrl: "ControlLeft", Shift: "ShiftLeft", Alt: "AltLeft", Cmd: "MetaLeft" };

export class EditorPage {
  static async open(browser, path, options = {}) {
    const page = await browser.open(path, { width: 1100, height: 680, ...options });
    const editor = Object.assign(new EditorPage(), { page, density: options.density ?? 1 });
    await editor.started();
    return editor;
  }

  async started() {
    await this.page.until("window.kasuri !== undefined");
    await this.until((report) => report.idle && report.widgets.length > 0);
  }

  report() {
    return this.page.evaluate("kasuri.report()");
  }

  /** Waits for the report to meet a condition, and gives what that gave. */
  async until(condition) {
    let result;
    const holds = async () => (result = condition(await this.report()));
    holds.toString = () => condition.toString();
    await this.page.until(holds);
    return result;
  }

  /** Does something, and waits for what comes of it to be drawn. */
  async #act(action) {
    await action();
    let takenBy;
    await this.until(({ queued, idle, frame }) => !queued && (idle || frame >= (takenBy ??= frame) + 3));
  }

  shows(text) {
    const condition = ({ texts }) => texts.find((each) => each.includes(text));
    condition.toString = () => `the editor shows "${text}"`;
    return this.until(condition);
  }

  /** A dialog takes a few frames to find its size and place. */
  async pointOf(name) {
    let seenAt;
    const condition = ({ widgets, idle, frame }) => {
      const found = widgets.findLast((each) => `/${each.name}`.endsWith(`/${name}`));
      return found && (idle || frame >= (seenAt ??= frame) + 3) && found;
    };
    condition.toString = () => `the editor has the widget "${name}"`;
    const { min, max } = await this.until(condition);
    return [0, 1].map((axis) => (min[axis] + max[axis]) / 2 / this.density);
  }

  async onScreen(point) {
    const { origin, zoom } = await this.report();
    return point.map((each, axis) => (origin[axis] + each * zoom) / this.density);
  }

  async click(name) {
    const point = await this.pointOf(name);
    await this.#act(() => this.page.click(...point));
  }

  async clickField(at) {
    const point = await this.onScreen(at);
    await this.#act(() => this.page.click(...point));
  }

  async dragField(from, to) {
    const [start, end] = [await this.onScreen(from), await this.onScreen(to)];
    await this.#act(() => this.page.mouse("mousePressed", ...start));
    await this.#act(() => this.page.mouse("mouseMoved", ...end));
    await this.#act(() => this.page.mouse("mouseReleased", ...end));
  }

  /** Such as "Ctrl+S", "F5" or "1". */
  press(shortcut) {
    const codes = shortcut.split("+").map((key) =>
      modifierCodes[key] ?? key.replace(/^[A-Z]$/, "Key$&").replace(/^\d$/, "Digit$&"));
    return this.#act(async () => {
      for (const code of codes) await this.page.key(code, true);
      for (const code of codes.reverse()) await this.page.key(code, false);
    });
  }

  async enter(text) {
    await this.page.type(text);
    await this.press("Enter");
  }

  /** Runs a command by its words, from the command palette. */
  async command(words) {
    await this.press("Ctrl+K");
    await this.enter(words);
  }

  async drop(...files) {
    const { page } = this;
    await page.drop(files, ...(await page.evaluate("[innerWidth / 2, innerHeight / 2]")));
  }

  /** A file as the editor sees it, once it is there. */
  async read(path) {
    const name = JSON.stringify(path);
    await this.page.until(() => this.page.evaluate(`kasuri.FS.analyzePath(${name}).exists`));
    return this.page.evaluate(`kasuri.FS.readFile(${name}, { encoding: "utf8" })`);
  }

  /** Waits for a download to arrive whole. */
  async downloaded(path) {
    await this.page.until(() => existsSync(path) && statSync(path).size > 0 && !existsSync(`${path}.part`));
    return readFileSync(path);
  }
}
