// Paints the scene and its answers.
import { outline } from "../dist/volley2d.js";
import { bodies, goal, HEIGHT, lamp, MOVER_RADIUS, shapesOf, WIDTH } from "./scene.js";

const [BLUE, RED, YELLOW, GREEN] = ["#6ea8fe", "#ff6b7a", "#ffd166", "#5ee6a8"];
const NORMAL_LENGTH = 26;

export function draw(canvas, { contacts, rays, walk }) {
  const scale = (canvas.clientWidth * devicePixelRatio) / WIDTH;
  canvas.width = WIDTH * scale;
  canvas.height = HEIGHT * scale;
  const pen = canvas.getContext("2d");
  pen.scale(scale, scale);
  pen.lineJoin = pen.lineCap = "round";
  pen.fillStyle = "#171d29";
  pen.fillRect(0, 0, WIDTH, HEIGHT);

  function line(points, colour, width) {
    pen.beginPath();
    for (const { x, y } of points) pen.lineTo(x, y);
    pen.strokeStyle = colour;
    pen.lineWidth = width;
    pen.stroke();
  }

  function disc({ x, y }, radius, fill, stroke = "transparent") {
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fillStyle = fill;
    pen.strokeStyle = stroke;
    pen.lineWidth = 2;
    pen.fill();
    pen.stroke();
  }

  function drawBody(body) {
    const colour = contacts.some(({ a, b }) => a === body || b === body) ? RED : BLUE;
    const area = new Path2D();
    for (const shape of shapesOf(body)) {
      const numbers = outline(shape);
      const corners = Array.from({ length: numbers.length / 2 }, (_, i) => ({
        x: numbers[2 * i],
        y: numbers[2 * i + 1],
      }));
      corners.forEach(({ x, y }, i) => (i === 0 ? area.moveTo(x, y) : area.lineTo(x, y)));
      // A solid's edges outline it, and its pieces only fill it.
      if (body.parts.length === 1 || corners.length === 2)
        line([...corners, corners[0]], colour, 2);
    }
    pen.fillStyle = `${colour}28`;
    pen.fill(area);
  }

  for (const ray of rays) line([lamp, ray], `${YELLOW}${ray.body ? "50" : "1c"}`, 1);
  bodies.forEach(drawBody);
  for (const ray of rays) if (ray.body) disc(ray, 2.5, YELLOW);
  disc(lamp, 9, YELLOW);

  line(walk.path, GREEN, 2);
  disc(walk.path[0], MOVER_RADIUS, GREEN);
  disc(walk.path.at(-1), MOVER_RADIUS, `${GREEN}30`, GREEN);
  disc(goal, 5, GREEN);

  for (const contact of contacts) {
    const tip = {
      x: contact.x + contact.normalX * NORMAL_LENGTH,
      y: contact.y + contact.normalY * NORMAL_LENGTH,
    };
    line([contact, tip], "#fff", 2);
    disc(contact, 4, "#fff");
  }

  pen.font = "13px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.fillStyle = "#dbe3f0";
  for (const { name, x, y, parts } of bodies)
    pen.fillText(name, x, y + (parts.length > 1 ? 34 : 4));
}
