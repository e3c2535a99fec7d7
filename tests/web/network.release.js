// The set-ups of docs/network.md. tests/network/run gives the server a network namespace, and runs
// this, with the browsers, in another.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { HOST, ROOT, eventually, startHost, temporaryFolder } from "./support/host.js";
import { PHONE, openPage } from "./support/page.js";

const SERVER = "192.168.77.1";
const IN_NAMESPACE = ["netns", "exec", process.env.SERVER_NAMESPACE];
const OWN_CERTIFICATE = { ignoreHTTPSErrors: true };

function startServer(t, ...words) {
  const program = `${temporaryFolder(t)}/amazons-host`;
  writeFileSync(program, `#!/bin/sh\nexec ip ${IN_NAMESPACE.join(" ")} "${HOST}" "$@"\n`, {
    mode: 0o755,
  });
  return startHost(t, words, { program });
}

/** The owner invites a friend, who plays on a phone, also after the server has been killed. */
async function playWithFriend(t, host, restart) {
  const owner = await openPage(t, host.address, OWN_CERTIFICATE);
  await owner.press("Invite");
  const row = owner.page.getByRole("region", { name: "To play Black" });
  await row.getByRole("button", { name: "Make a link" }).click();
  await row.getByRole("button", { name: "Copy" }).click();
  const link = await row.getByLabel("Link").inputValue();
  await owner.counts("#loopback:visible", 0);
  await owner.key("Escape");
  const friend = await openPage(t, link, { ...PHONE, ...OWN_CERTIFICATE });
  await owner.play("d1-d7/g7");
  await friend.hasPlies(1);
  await friend.play("g10-g8/e8");
  await owner.hasPlies(2);
  await restart(link);
  await owner.play("a4-a5/a6");
  await friend.hasPlies(3);
  return link;
}

test("a friend on the local network plays by the link", async (t) => {
  const host = await startServer(t, "--listen", "0.0.0.0");
  const link = await playWithFriend(t, host, () => host.restart());
  assert.ok(link.startsWith(`http://${SERVER}:${host.port}/?game=`), link);
});

for (const path of ["", "club/"]) {
  test(`behind Caddy at /${path}, a friend plays over HTTPS, and no key is in its log`, async (t) => {
    const address = `https://${SERVER}/${path}`;
    const host = await startServer(t, "--url", address);
    const listening = readFileSync(`/proc/${host.child.pid}/net/tcp`, "utf8");
    const port = parseInt(listening.match(/0100007F:(\w+) 0+:0000 0A/)[1], 16);
    const folder = temporaryFolder(t);
    const proxy = `reverse_proxy 127.0.0.1:${port}`;
    // For a bare address Caddy makes a certificate itself, and so needs no internet.
    const settings = readFileSync(`${ROOT}/docs/network.md`, "utf8")
      .match(/```caddyfile\n([^`]*)/)[1]
      .replace("{", "{\nskip_install_trust")
      .replace("amazons.example.org", `https://${SERVER}`)
      .replace(/reverse_proxy.*/, path ? `handle_path /${path}* {\n${proxy}\n}` : proxy);
    writeFileSync(`${folder}/Caddyfile`, settings);
    const caddy = spawn("ip", [...IN_NAMESPACE, "caddy", "run"], {
      cwd: folder,
      env: { PATH: process.env.PATH, HOME: folder },
    });
    t.after(() => caddy.kill() && once(caddy, "exit"));
    let log = "";
    caddy.stderr.on("data", (text) => (log += text));
    await eventually(() => assert.match(log, /certificate obtained/));

    const link = await playWithFriend(t, host, async (sent) => {
      await host.stop("SIGKILL");
      await openPage(t, sent, OWN_CERTIFICATE);
      await eventually(() => assert.match(log, /connection refused/));
      host.port = port;
      await host.restart();
    });
    assert.ok(link.startsWith(`${address}?game=`), link);
    for (const key of [host.key, new URL(link).searchParams.get("key")])
      assert.ok(!log.includes(key));
  });
}
