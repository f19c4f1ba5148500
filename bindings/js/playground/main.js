// Lets the pointer move the scene, and shows the answers after each change.
import { draw } from "./draw.js";
import { HEIGHT, pick, query, WIDTH } from "./scene.js";

const canvas = document.querySelector("canvas");
const names = (list) => [...new Set(list.map(({ name }) => name))].sort().join(", ") || "nothing";

function report({ contacts, rays, walk }) {
  const depths = new Map();
  for (const { a, b, depth } of contacts) {
    const pair = `${a.name} and ${b.name}`;
    depths.set(pair, Math.max(depths.get(pair) ?? 0, depth));
  }
  const hits = rays.map(({ body }) => body).filter(Boolean);
  const texts = {
    contacts:
      [...depths]
        .map(([pair, depth]) => `${pair}, ${depth.toFixed(1)} deep`)
        .sort()
        .join("; ") || "none",
    rays: `${hits.length} of ${rays.length} hit: ${names(hits)}`,
    mover: `${walk.arrived ? "arrives" : "is blocked"}, and meets ${names(walk.met)}`,
  };
  for (const [id, text] of Object.entries(texts)) document.getElementById(id).textContent = text;
}

function update() {
  const answers = query();
  draw(canvas, answers);
  report(answers);
}

function pointOf(event) {
  const box = canvas.getBoundingClientRect();
  const within = (share) => Math.min(Math.max(share, 0), 1);
  return [
    within((event.clientX - box.left) / box.width) * WIDTH,
    within((event.clientY - box.top) / box.height) * HEIGHT,
  ];
}

let drag;
canvas.addEventListener("pointerdown", (event) => {
  const [x, y] = pointOf(event);
  const held = pick(x, y);
  drag = held && { held, offsetX: held.x - x, offsetY: held.y - y };
  canvas.setPointerCapture(event.pointerId);
});
canvas.addEventListener("pointermove", (event) => {
  const [x, y] = pointOf(event);
  canvas.style.cursor = drag ? "grabbing" : pick(x, y) ? "grab" : "";
  if (!drag) return;
  drag.held.x = x + drag.offsetX;
  drag.held.y = y + drag.offsetY;
  update();
});
canvas.addEventListener("lostpointercapture", () => (drag = undefined));
canvas.addEventListener(
  "wheel",
  (event) => {
    const held = drag?.held ?? pick(...pointOf(event));
    if (held?.angle === undefined) return;
    event.preventDefault();
    held.angle += 5 * Math.sign(event.deltaY);
    update();
  },
  { passive: false },
);
addEventListener("resize", update);
update();
