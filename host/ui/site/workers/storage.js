// The library's files, in IndexedDB. Each leader has a term, and only the latest may write.

/** @typedef {{path: string, bytes: Uint8Array, written: number}} StoredFile */
/** @typedef {StoredFile | {path: string}} Change A path alone is a file that has been removed. */

// Other sites can have the same origin.
const NAME = `amazons ${new URL("../..", import.meta.url).pathname}`;

/** @template Result @param {IDBRequest<Result>} request @returns {Promise<Result>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * It opens the database each time, since a browser may close it while the page sleeps.
 * @template Result
 * @param {(files: IDBObjectStore, terms: IDBObjectStore, term: number) => Promise<Result>} work
 */
async function transact(work) {
  const opening = indexedDB.open(NAME, 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("files", { keyPath: "path" });
    opening.result.createObjectStore("terms");
  };
  const database = await resultOf(opening);
  const transaction = database.transaction(["files", "terms"], "readwrite");
  database.close(); // It waits for the transaction.
  const finished = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const terms = transaction.objectStore("terms");
  const working = resultOf(terms.get("latest")).then((term) =>
    work(transaction.objectStore("files"), terms, term ?? 0),
  );
  return (await Promise.all([working, finished]))[0];
}

/** @returns {Promise<{term: number, files: StoredFile[]}>} */
export const beginTerm = () =>
  transact(async (files, terms, latest) => {
    const term = Math.max(latest + 1, Date.now()); // So that it grows after a clearing too.
    terms.put(term, "latest");
    return { term, files: await resultOf(files.getAll()) };
  });

/**
 * All or none. False if a later term has begun.
 * @param {number} term
 * @param {Change[]} changes
 * @param {() => Change[]} all They are written again if the storage has been cleared.
 */
export const keep = (term, changes, all) =>
  transact(async (files, terms, latest) => {
    if (latest > term) return false;
    terms.put(term, "latest");
    for (const file of latest < term ? all() : changes) {
      if ("bytes" in file) files.put(file);
      else files.delete(file.path);
    }
    return true;
  });
