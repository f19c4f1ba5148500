// The declarations accept a right program and refuse a wrong one. It is only compiled.
import * as volley from "volley2d";

const bullets = volley.circles({ x: new Float32Array(9), y: [0], radius: 1 });
bullets.x[0] = bullets.radius = bullets.count = 2;
const player = volley.circle(0, 0, 1, { moveX: 1 });
player.radius = player.margin = 3;
const atlas = new volley.Atlas();
const level = new volley.Index(volley.instances({ atlas, geometry: atlas.addSolid([[0, 0]]) }));
const turned = volley.obbs({ x: 0, y: 0, halfWidth: 1, halfHeight: 1, ...volley.degrees([1]) });

export const rows: Uint32Array = volley.overlap(player, [player, volley.aabb(0, 0, 1, 1)]);
export const floors: Int32Array = level.moveMany(bullets, { upY: 1 }).floor;
export const pairs: Uint32Array = level.pairs(new volley.Tracker().index);
export const plain: Uint32Array = volley.crowd(turned).pairs;
export const depths: Float32Array = volley.crowd(bullets, { separations: true }).separations
  .distance;

// @ts-expect-error: a circle has no such field
player.halfWidth = 1;
// @ts-expect-error: nor have circles
volley.circles({ x: [0], y: [0], radius: 1, raduis: 1 });
// @ts-expect-error: a column is missing
volley.aabbs({ x: [0], y: [0], halfWidth: 1 });
// @ts-expect-error: the arguments are swapped
volley.overlap(bullets, player);
// @ts-expect-error: a cast may find nothing
export const time: number = level.cast(player).time;
// @ts-expect-error: they were not asked for
export const lists: Uint32Array = volley.crowd(bullets).neighbors.rows;
// @ts-expect-error: there is no such option
volley.crowd(bullets, { order: true, period: 1 });
