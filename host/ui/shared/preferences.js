// What this browser remembers of the user's choices, for every page and tab.

const PREFERENCES_KEY = "amazons-preferences";

export const storedPreferences = () => JSON.parse(localStorage.getItem(PREFERENCES_KEY) ?? "{}");

/** The rest stay as another tab may have left them. @param {object} changes */
export function storePreferences(changes) {
  localStorage.setItem(PREFERENCES_KEY, JSON.stringify({ ...storedPreferences(), ...changes }));
}
