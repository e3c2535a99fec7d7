// The #fragment says what is shown, so that every view has a link and Back works.

/** @typedef {Record<string, string | number | boolean | undefined>} RouteFields */

export const fragment = () => new URLSearchParams(location.hash.slice(1));

/** @param {string} key */
export function numberInRoute(key) {
  const text = fragment().get(key) ?? "";
  return /^\d{1,9}$/.test(text) ? Number(text) : undefined;
}

/** True makes a bare key; false and undefined make none. @param {RouteFields} fields */
export function routeTo(fields) {
  const parts = Object.entries(fields)
    .filter(([, value]) => value !== undefined && value !== false)
    .map(([key, value]) => (value === true ? key : `${key}=${encodeURIComponent(`${value}`)}`));
  return `#${parts.join("&")}`;
}
