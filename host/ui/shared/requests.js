// Requests to the server, each with this tab's key.

/** @typedef {Record<string, string | number | undefined>} Query */

const FROM_A_PROXY = [502, 503, 504];
const opened = new URL(location.href);
/** Tells a guest's links apart, so that one browser can hold several. Empty for the owner. */
export const guest = opened.searchParams.get("guest") ?? "";
// Behind a proxy, several servers can have one origin.
const keyName = `amazons-key ${new URL(".", opened).pathname} ${guest}`;

if (opened.searchParams.has("key")) {
  localStorage.setItem(keyName, opened.searchParams.get("key") ?? "");
  opened.searchParams.delete("key");
  history.replaceState(null, "", opened);
}

/** Empty for one who only looks at a public league. */
export const ownKey = () => localStorage.getItem(keyName) ?? "";

export const forgetKey = () => localStorage.removeItem(keyName);

/** Only the server's own machine can open such a link. @param {string} link */
export const isLoopback = (link) =>
  /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(link).hostname);

/** The server has answered, and says no. */
export class Refusal extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** What takes a request to the server. The site puts in its own. */
export const carrier = {
  /** @type {(address: string, options: RequestInit) => Promise<Response>} */
  send: (address, options) => fetch(address, options),
  noAnswer: `The server does not answer. ${
    guest ? "Check your connection" : "If it has stopped, start it again"
  }: this page will reconnect.`,
};

/**
 * A POST if there is a body. Throws a Refusal, or an Error if no answer comes.
 * @param {string} route
 * @param {Query} query
 * @param {{body?: BodyInit, signal?: AbortSignal}} [options]
 */
export async function callServer(route, query, options = {}) {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) search.set(name, `${value}`);
  }
  const response = await carrier
    .send(`api/${route}?${search}`, {
      method: options.body === undefined ? "GET" : "POST",
      headers: ownKey() ? { Authorization: `Bearer ${ownKey()}` } : {},
      cache: "no-store", // Or Firefox lets a stream wait for the end of another with its address.
      ...options,
    })
    .catch(() => null);
  if (!response || FROM_A_PROXY.includes(response.status)) throw new Error(carrier.noAnswer);
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new Refusal(error ?? `The request failed with status ${response.status}.`, response.status);
}
