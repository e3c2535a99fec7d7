// Light or dark: the system's choice, until the user makes one.
import { onClicks } from "./dom.js";
import { storePreferences, storedPreferences } from "./preferences.js";

/** An empty theme is the system's. @param {boolean} isKept A published file may have no storage. */
export function bindTheme(isKept = true) {
  const { dataset } = document.documentElement;
  dataset.theme = (isKept && storedPreferences().theme) || "";
  onClicks({
    "switch-theme": () => {
      const opposite = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
      dataset.theme = dataset.theme === opposite ? "" : opposite;
      if (isKept) storePreferences({ theme: dataset.theme });
    },
  });
}
