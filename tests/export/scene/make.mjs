// Usage: node make.mjs KASURI SEED FOLDER
//
// Writes a random level with every shape, and awkward names for everything, and plays it in Kasuri.
//   level.json    the level
//   objects.txt   the number of ticks, and a line for each object: id, type in hex, x, y, vx, vy
//   expected.txt  "TICK ROW WHO OTHER" for each overlap, and "name HEX" for each name
// The programs beside this one print expected.txt again from objects.txt and an export alone.
import { execFileSync } from "node:child_process";
import { copyFileSync, writeFileSync } from "node:fs";

const [kasuri, seed, folder] = process.argv.slice(2);
const ticks = 40;

let state = Number(seed);
function between(low, high) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return low + ((high - low) * state) / 2 ** 32;
}
const whole = (low, high) => Math.floor(between(low, high + 1));
const sometimes = (chance) => between(0, 1) < chance;
const oneOf = (list) => list[whole(0, list.length - 1)];
const several = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const point = (reach) => [between(-reach, reach), between(-reach, reach)];

const names = [
  'say "hi"', "back\\slash\\", "two\nlines\r", "]]--[[", "*/ /*", "what??/", "100%s %n", "nul\0" + "7",
  "../../up", "CON", "Knight", "knight", "end", "int", "RESET", "剣の騎士", "🗡️", "a/b:c,d[e]", "@$.",
  "\x1a\x7f", " ", "Sprite2D", "long".repeat(1100),
];
const categories = ["end", 'a "b"\\', "敵/1", "*/"];
const used = new Set(categories);
function name(text = oneOf(names)) {
  used.add(text);
  return text;
}

// Its corners go round in order, so it is simple, and they are near and far, so it is concave.
function polygon() {
  const count = whole(4, 14);
  const winding = oneOf([1, -1]);
  return several(count, (i) => {
    const angle = (winding * 2 * Math.PI * (i + between(0, 0.6))) / count;
    const radius = between(4, 24);
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
}

function hitbox() {
  const shape = oneOf([
    () => ({ radius: between(2, 12) }),
    () => ({ box: [between(3, 40), between(3, 14)], angle: oneOf([0, between(-180, 180)]) }),
    () => ({ capsule: [point(20), point(20)], radius: between(1, 7) }),
    () => ({ polygon: polygon() }),
  ])();
  if (sometimes(0.3)) shape.category = oneOf(categories);
  return { ...shape, name: name(), offset: point(14), upright: sometimes(0.25) };
}
const hitboxes = (least) => several(whole(least, 3), hitbox);

function clips() {
  const first = whole(0, names.length - 3);
  const own = names.slice(first, first + 3).map((text) => name(text));
  // Godot takes two ticks over a clip of one.
  const frame = (i) => ({
    ticks: whole(i === 0 ? 2 : 1, 5),
    ...(sometimes(0.7) && { hitboxes: hitboxes(0) }),
  });
  const clip = () => ({
    frames: several(whole(1, 4), frame),
    ...oneOf([{}, { loop: false }, { next: oneOf(own) }, { next: oneOf(own) }]),
  });
  return { clips: Object.fromEntries(own.map((text) => [text, clip()])), clip_for: { idle: oneOf(own) } };
}

const type = () => ({
  category: oneOf(categories),
  size: [40, 40],
  hitboxes: hitboxes(1),
  edge: "ignore",
  scale: oneOf([1, between(0.5, 1.6)]),
  flip: oneOf(["none", "x", "y", "xy"]),
  rotation: oneOf([0, between(-180, 180)]),
  spin: oneOf([0, between(-9, 9)]),
  face: sometimes(0.4),
  facing: oneOf(["auto", "up", "right", "down", "left"]),
  ...(sometimes(0.3) && { sprite: { image: "target.png" } }),
  ...(sometimes(0.7) && clips()),
});

// Places and speeds are in quarters, so that Kasuri's 32-bit positions stay exact.
const quarters = (low, high) => whole(low * 4, high * 4) / 4;
const objects = several(2 * names.length, (i) => ({
  id: `o${i}`,
  type: names[i % names.length],
  at: [quarters(100, 300), quarters(100, 300)],
  velocity: sometimes(0.2) ? [0, 0] : [quarters(-1, 1), quarters(-1, 1)],
  ...(sometimes(0.3) &&
    oneOf([{ rotation: between(0, 360) }, { scale: 1.5, flip: "x" }, { hitboxes: hitboxes(1) }])),
}));

const row = (who, ...hits) => ({
  who: categories[who],
  hits: hits.map((index) => categories[index]),
  effect: "notify",
  detect: "overlap",
});
const level = {
  format: 2,
  rules: 2,
  name: "*/ ]]\n",
  field: { size: [400, 400] },
  types: Object.fromEntries(names.map((text) => [name(text), type()])),
  collisions: [row(0, 1, 2), row(1, 3), row(2, 1), row(3, 0, 2)],
  objects,
};
writeFileSync(`${folder}/level.json`, JSON.stringify(level));
copyFileSync(new URL("../game/target.png", import.meta.url), `${folder}/target.png`);

const hex = (text) => Buffer.from(text).toString("hex");
const writeLines = (file, lines) => writeFileSync(`${folder}/${file}`, lines.join("\n") + "\n");
writeLines("objects.txt", [
  ticks,
  ...objects.map((object) => [object.id, hex(object.type), ...object.at, ...object.velocity].join(" ")),
]);

const run = ["run", `${folder}/level.json`, "--ticks", ticks, "--events", "--json"];
const { events } = JSON.parse(execFileSync(kasuri, run, { maxBuffer: 2 ** 28 }));
writeLines("expected.txt", [
  ...events
    .filter((event) => event.kind === "notify")
    .map((event) => [event.tick, event.row, event.who, event.other].join(" ")),
  ...[...used].map((text) => `name ${hex(text)}`),
]);
