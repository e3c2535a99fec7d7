// Light or dark: the system's choice, until the user makes one.

/** An empty theme is the system's. @param {string} theme */
export function switchedTheme(theme) {
  const opposite = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  return theme === opposite ? "" : opposite;
}
