// The playground's shapes, and what volley says about them.
import * as volley from "../dist/volley2d.js";

export const WIDTH = 900;
export const HEIGHT = 480;
const RAYS = 72;
const RAY_LENGTH = 330;
const MOVER_STEP = 6;
const MOST_MOVER_STEPS = 300;

const atlas = new volley.Atlas();

/** A body is one or more geometries of the atlas, placed together. */
const body = (name, parts, x, y, angle = 0) => ({ name, parts, x, y, angle });
const plain = (name, shape, ...place) => body(name, [atlas.add(shape)], ...place);

const pentagon = [0, -48, 50, -14, 32, 42, -30, 44, -52, -10];
const frame = [-70, -55, 70, -55, 70, 0, 20, 0, 20, 55, -70, 55];
const hole = [-48, -32, -6, -32, -6, 10, -48, 10];
const hills = [-190, -10, -120, 14, -50, -14, 30, 18, 110, 8, 190, -26];

export const bodies = [
  plain("circle", volley.circle(0, 0, 44), 110, 90),
  plain("box", volley.aabb(0, 0, 56, 34), 500, 80),
  plain("turned box", volley.obb(0, 0, 62, 24), 745, 90, 25),
  plain("capsule", volley.capsule(-50, 0, 50, 0, 20), 565, 142, 20),
  plain("ellipse", volley.ellipse(0, 0, 66, 32), 178, 120, -30),
  plain("taper", volley.taper(-45, 0, 50, 0, 32, 12), 110, 270, 60),
  body("polygon", [atlas.addPolygon(pentagon, { radius: 4 })], 600, 362),
  body("solid", [...atlas.addSolid([frame, hole])], 790, 255),
  body("chain", [...atlas.addChain(hills)], 300, 430),
];
export const lamp = { x: 360, y: 225 };
export const mover = { x: 215, y: 350 };
export const goal = { x: 770, y: 400 };
export const MOVER_RADIUS = 14;

/** The parts of a body share a group, so that they do not hit each other. */
export const shapesOf = (each) =>
  each.parts.map((part) =>
    volley.instance(atlas, part, each.x, each.y, volley.degrees(each.angle), {
      group: bodies.indexOf(each) + 1,
    }),
  );

const owners = bodies.flatMap((each) => each.parts.map(() => each));
const index = new volley.Index();
const directions = volley.degrees(Array.from({ length: RAYS }, (_, i) => (360 * i) / RAYS));
const reach = {
  moveX: directions.cos.map((cos) => cos * RAY_LENGTH),
  moveY: directions.sin.map((sin) => sin * RAY_LENGTH),
};

function findContacts(shapes) {
  const pairs = index.pairs();
  const { normalX, normalY, count, points } = volley.manifolds(pairs, shapes);
  return [...count]
    .flatMap((pointCount, i) =>
      points.slice(0, pointCount).map(({ x, y, distance }) => ({
        a: owners[pairs[2 * i]],
        b: owners[pairs[2 * i + 1]],
        x: x[i],
        y: y[i],
        depth: -distance[i],
        normalX: normalX[i],
        normalY: normalY[i],
      })),
    )
    .filter(({ depth }) => depth >= 0);
}

function castRays() {
  const { row, time } = index.castMany(volley.circles({ ...lamp, radius: 0, ...reach }));
  return [...row].map((hit, i) => ({
    body: owners[hit],
    x: lamp.x + reach.moveX[i] * Math.min(time[i], 1),
    y: lamp.y + reach.moveY[i] * Math.min(time[i], 1),
  }));
}

/** The mover heads for its goal at each step, and slides along what it meets. */
function walk() {
  const path = [mover];
  const met = new Set();
  let { x, y } = mover;
  const distance = () => Math.hypot(goal.x - x, goal.y - y);
  while (path.length < MOST_MOVER_STEPS && distance() > 0.5) {
    const share = Math.min(MOVER_STEP / distance(), 1);
    const move = { moveX: (goal.x - x) * share, moveY: (goal.y - y) * share };
    const moved = index.move(volley.circle(x, y, MOVER_RADIUS, move));
    if (moved.wall >= 0) met.add(owners[moved.wall]);
    x += moved.moveX;
    y += moved.moveY;
    path.push({ x, y });
  }
  return { path, met: [...met], arrived: distance() <= 0.5 };
}

export function query() {
  const shapes = bodies.flatMap(shapesOf);
  index.build(shapes);
  return { contacts: findContacts(shapes), rays: castRays(), walk: walk() };
}

/** What the pointer holds at x, y: a marker before a body. */
export function pick(x, y) {
  const marker = [goal, lamp, mover].find((each) => Math.hypot(each.x - x, each.y - y) < 18);
  return marker ?? owners[index.nearest(volley.circle(x, y, 0), { maxDistance: 12 })?.row];
}
