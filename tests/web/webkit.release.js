// The site in Safari's engine, by WebDriver, since Playwright needs a WebKit of its own.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import { test } from "node:test";
import { serveFiles } from "./support/file_server.js";
import { eventually } from "./support/host.js";

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Returns a function that sends a command to a new browser. */
async function startWebKit(t) {
  const port = await freePort();
  // Mesa would still be writing its cache when the test's folders are removed.
  const env = { ...process.env, MESA_SHADER_CACHE_DISABLE: "true" };
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore", env });
  let session = `http://127.0.0.1:${port}/session`;
  const send = async (path, body = {}, method = "POST") => {
    const response = await fetch(session + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, value?.message);
    return value;
  };
  t.after(() => send("", {}, "DELETE").finally(() => driver.kill()));
  session += `/${(await eventually(() => send("", { capabilities: {} }))).sessionId}`;
  return send;
}

test("a person plays Otrera, analyses, and goes on with no connection", async (t) => {
  const files = await serveFiles(t);
  const send = await startWebKit(t);
  const run = (script, ...args) => send("/execute/sync", { script, args });
  const counts = (selector, count) =>
    eventually(async () =>
      assert.equal(
        await run("return document.querySelectorAll(arguments[0]).length", selector),
        count,
      ),
    );
  const click = (selector) =>
    eventually(() => run("document.querySelector(arguments[0]).click()", selector));
  const playAnyMove = async () => {
    for (const offered of ["[data-movable]", "[data-target=step]", "[data-target=arrow]"])
      await click(offered);
  };

  await send("/url", { url: files.address });
  await playAnyMove();
  await counts("#moves [data-ply]", 2);
  await click("#analyse");
  await counts("#lines li button:first-of-type", 3);
  await eventually(async () => assert.ok(await run("return !!navigator.serviceWorker.controller")));

  files.stop();
  await send("/refresh");
  await counts("#moves [data-ply]", 2);
  await playAnyMove();
  await counts("#moves [data-ply]", 4);
});
