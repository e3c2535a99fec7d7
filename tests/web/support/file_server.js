// Serves the site's files from a subfolder, with no header but their types.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import http from "node:http";
import path from "node:path";
import { SITE } from "./host.js";

const SUBFOLDER = "/class/amazons/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** `files.serve` can be replaced, and `files.sent` has the size of each answer. */
export async function serveFiles(t) {
  const files = { sent: new Map(), serve: (name) => readFile(path.join(SITE, name)) };
  const server = http.createServer(async (request, response) => {
    const { pathname } = new URL(request.url, files.address);
    const name = pathname.slice(SUBFOLDER.length) || "index.html";
    const bytes = pathname.startsWith(SUBFOLDER) && (await files.serve(name).catch(() => null));
    if (!bytes) return response.writeHead(404).end();
    files.sent.set(name, bytes.length);
    response
      .writeHead(200, { "Content-Type": TYPES[path.extname(name)] ?? "text/plain" })
      .end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  files.address = `http://127.0.0.1:${server.address().port}${SUBFOLDER}`;
  files.stop = () => server.close().closeAllConnections();
  t.after(files.stop);
  return files;
}
