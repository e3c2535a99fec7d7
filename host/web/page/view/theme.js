// Light or dark: the system's choice, until the user makes one.
import { onClicks } from "../dom.js";
import { prefer, state } from "../store.js";

export function renderTheme() {
  document.documentElement.dataset.theme = state.preferences.theme;
}

export function bindTheme() {
  renderTheme();
  onClicks({
    theme: () => {
      const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
      const opposite = system === "dark" ? "light" : "dark";
      prefer({ theme: state.preferences.theme === opposite ? "" : opposite });
    },
  });
}
