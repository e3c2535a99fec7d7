// Who may do what, and what a guest is told. No browser is needed.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { Client, assertRefused, eventually, mainLine } from "./support/host.js";
import { scripted, startHost } from "./support/host.js";

const [FIRST, SECOND, THIRD] = ["d1-d7/g7", "g10-g8/e8", "a4-a5/a6"];

const OWNER = ["owner"];
const FOLLOWERS = ["owner", "player", "watcher"];
const FILES = [...FOLLOWERS, "cookie", "elsewhere"];

/** Who gets past the guards of each route: while a guest is to move, and once the game is over. */
const WHO_MAY = {
  "GET /api/events": [FOLLOWERS],
  "GET /api/save": [FOLLOWERS],
  "POST /api/position": [FOLLOWERS],
  "POST /api/arrows": [FOLLOWERS],
  "POST /api/move": [["player"]],
  "POST /api/resign": [["player"]],
  "POST /api/offer": [["owner", "player"]],
  "POST /api/answer": [["owner", "player"]],
  ...each("POST", "analyse hint judge review", [], FOLLOWERS),
  ...each("POST", "line comment mark delete-line play-on explorer/moves", [], OWNER),
  ...each("POST", "undo redo promote seat mode tempo invite withdraw", OWNER),
  ...each("POST", "open new again load read-fen read-file delete", OWNER),
  ...each("POST", "explorer/piece explorer/file explorer/run", OWNER),
  ...each("GET", "library download links routes", OWNER),
  ...each("GET", "runs run/news run/games run/game run/playing", OWNER),
};

function each(method, names, ...who) {
  return Object.fromEntries(names.split(" ").map((name) => [`${method} /api/${name}`, who]));
}

test("each route lets in those whom the table names, and nobody else", async (t) => {
  const host = await startHost(t, ["--black", "human"]);
  const elsewhere = await host.invite("black");
  host.game = (await host.send("new", {}, "10x10")).id;
  const withdrawn = await host.invite("watch");
  await host.send("withdraw", { role: "watch" });
  const nobody = new Client(host.address.split("?")[0]);
  const Cookie = (await nobody.request(host.address)).headers["set-cookie"][0].split(";")[0];
  const callers = {
    nobody: [nobody],
    cookie: [nobody, { Cookie }],
    guesser: [new Client(`${nobody.address}?key=${"0".repeat(32)}`), { Cookie }],
    withdrawn: [withdrawn, { Cookie }],
    elsewhere: [elsewhere],
    watcher: [await host.invite("watch")],
    player: [await host.invite("black")],
    owner: [host],
  };
  await host.play(FIRST);
  // Whoever is let in then fails on the revision, the move or something missing, and changes nothing.
  const query = `game=${host.game}&revision=1&side=black&from=a1&to=a2&arrow=a3&proposal=rematch&accept=1`;

  for (const stage of [0, 1]) {
    const before = await host.saved();
    for (const route of await host.json("api/routes")) {
      const [method, path] = route.split(" ");
      const who = path.startsWith("/api/") ? WHO_MAY[route] : [FILES];
      assert.ok(who, `${route} is missing from the table`);
      for (const [name, [client, headers]] of Object.entries(callers)) {
        const may = (who[stage] ?? who[0]).includes(name);
        const body = method === "POST" ? FIRST : undefined;
        const response = await client.open(`${path}?${query}`, { method, headers, body });
        response.destroy();
        const refusal = FILES.includes(name) && name !== "cookie" ? 403 : 401;
        const status = response.statusCode;
        const isRight = may ? status < 500 && status !== 401 && status !== 403 : status === refusal;
        assert.ok(isRight, `${route} gave ${status} to ${name} at stage ${stage}`);
      }
    }
    assert.deepEqual(await host.saved(), before);
    if (stage === 0) await callers.player[0].send("resign", { side: "black" });
  }
  const routes = await host.json("api/routes");
  for (const route of Object.keys(WHO_MAY)) assert.ok(routes.includes(route), route);
});

test("a guest sees no notes or scores until the end, and never a bot's output", async (t) => {
  const host = await startHost(t, ["--white", "mcts", "--black", scripted("crashes", "name=bot")]);
  await host.send("line", {}, THIRD);
  await host.send("comment", {}, `${THIRD}\nA secret plan`);
  const watcher = await host.invite("watch");
  await host.send("mode", { mode: "step" });
  await eventually(async () => assert.match((await host.state()).tree.scores[1], /\d/));
  const early = [await watcher.state(), await watcher.saved()];
  assert.doesNotMatch(JSON.stringify(early), /secret|a4-a5\/a6|"cp"|greedy/);
  assert.deepEqual([early[0].tree.scores, early[0].seats.white.line], [["", ""], []]);

  await host.send("mode", { mode: "step" });
  const detail = await eventually(async () => (await host.state()).outcome.detail);
  const late = [await watcher.state(), await watcher.saved()];
  assert.match(JSON.stringify(late[0]), /A secret plan/);
  assert.ok(detail && !late[0].outcome.detail && !late[1].detail && !late[0].seats.black.errors);
});

test("a takeback and a rematch need consent, and a withdrawn link ends at every table", async (t) => {
  const host = await startHost(t);
  const guest = await host.invite("black", "Zoë");
  host.game = guest.game;
  await host.play(FIRST);
  await guest.play(SECOND);
  assertRefused(await host.post("undo"), 409, /not yours alone/);
  assertRefused(await host.post("seat", { side: "black", player: 1 }), 409, /Withdraw/);
  await guest.send("offer", { proposal: "takeback" });
  const accept = (proposal) => ["answer", { proposal, accept: 1 }];
  assertRefused(await guest.post(...accept("takeback")), 409, /Only your opponent/);
  assert.deepEqual(mainLine(await host.send(...accept("takeback"))), [FIRST]);

  await guest.send("resign", { side: "black" });
  assert.equal((await host.saved()).black, "Zoë");
  await host.send("offer", { proposal: "rematch" });
  const { rematch } = await guest.send(...accept("rematch"));
  assertRefused(await guest.post("hint", { tab: 1 }, { body: THIRD }), 403, /not analysed/);
  guest.game = rematch;
  await guest.play(THIRD);
  assert.deepEqual([(await guest.saved()).white, (await guest.saved()).black], ["Zoë", "human"]);

  const stream = await guest.openStream();
  const ended = once(stream.resume(), "close");
  await host.send("withdraw", { role: "black" });
  await ended;
  assertRefused(await guest.request(`api/save?game=${rematch}`), 401, /withdrawn/);
  host.game = rematch;
  assert.ok((await host.state()).may.undo);
});
