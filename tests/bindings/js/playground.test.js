// Plays with the page in Chromium. VOLLEY_PACKAGE names the package's folder, and VOLLEY_PICTURE
// may name a file for a picture of the page.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import process from "node:process";
import { test } from "node:test";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

const server = createServer((request, response) => {
  const { pathname } = new URL(request.url, "http://127.0.0.1");
  readFile(join(process.env.VOLLEY_PACKAGE, pathname)).then(
    (bytes) => response.writeHead(200, { "content-type": TYPES[extname(pathname)] }).end(bytes),
    () => response.writeHead(404).end(),
  );
});

test("dragging changes the contacts, the rays and the mover", async (t) => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  const browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
  t.after(() => browser.close());
  // At this width the canvas has one pixel for each unit.
  const page = await browser.newPage({ viewport: { width: 940, height: 620 } });
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(`http://127.0.0.1:${server.address().port}/playground/index.html`);
  await page.waitForSelector("#mover:not(:empty)");
  if (process.env.VOLLEY_PICTURE) await page.screenshot({ path: process.env.VOLLEY_PICTURE });

  const canvas = page.locator("canvas");
  const origin = await canvas.boundingBox();
  const text = (id) => page.textContent(`#${id}`);
  async function drag(...points) {
    const [from, to] = points.map(([x, y]) => [origin.x + x, origin.y + y]);
    const before = await canvas.evaluate((element) => element.toDataURL());
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 3 });
    await page.mouse.up();
    assert.notEqual(await canvas.evaluate((element) => element.toDataURL()), before);
  }

  assert.match(await text("contacts"), /circle and ellipse/);
  // The circle's radius is 44, and the box's left side is at 444.
  await drag([110, 90], [410, 80]);
  assert.doesNotMatch(await text("contacts"), /ellipse/);
  assert.match(await text("contacts"), /circle and box, 10\.0 deep/);

  assert.match(await text("mover"), /^arrives, and meets .*polygon/);
  await drag([770, 400], [215, 300]);
  assert.equal(await text("mover"), "arrives, and meets nothing");
  await drag([215, 300], [215, 475]);
  assert.equal(await text("mover"), "is blocked, and meets chain");

  assert.match(await text("rays"), /ellipse/);
  await drag([360, 225], [763, 244]);
  assert.equal(await text("rays"), "72 of 72 hit: solid");

  const before = await text("contacts");
  await page.mouse.move(origin.x + 565, origin.y + 142);
  await page.mouse.wheel(0, 100);
  await page.waitForSelector(`#contacts:not(:text-is("${before}"))`);
  assert.deepEqual(errors, []);
});
