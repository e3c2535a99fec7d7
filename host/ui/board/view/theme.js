// Keeps the user's choice of light or dark.
import { onClicks } from "../../shared/dom.js";
import { prefer, state } from "../store.js";
import { switchedTheme } from "../../shared/theme-switch.js";

export function renderTheme() {
  document.documentElement.dataset.theme = state.preferences.theme;
}

export const switchTheme = () => prefer({ theme: switchedTheme(state.preferences.theme) });

export function bindTheme() {
  renderTheme();
  onClicks({ theme: switchTheme });
}
