// Starts the page in report.html, where the run is in the file itself.
import { drawIcons, find } from "../shared/dom.js";
import { opponent } from "../shared/notation.js";
import { bindTheme } from "../shared/theme-switch.js";
import { startPage } from "./page.js";
import { renderRunState } from "./view/heading.js";
import { isForfeit } from "./words.js";

/** @import {Filter, Game, Source, Summary} from "./types.js" */

/** @type {{summary: Summary, games: Game[]}} */
const published = JSON.parse(find("#run-data").textContent ?? "");

/** @param {Game} game @param {Filter} filter */
function passes(game, filter) {
  const { player, forfeits } = filter;
  const plays = [player, filter.opponent].every(
    (one) => !one || [game.white, game.black].includes(one.name),
  );
  if (!plays || !forfeits) return plays;
  return isForfeit(game) && (!player || game[opponent(game.winner ?? "white")] === player.name);
}

/** @type {Source} */
const gamesInFile = {
  held: published.games.length,
  game: async (id) => published.games.find((game) => game.id === id) ?? null,
  games: async (filter, wanted, most, id) => {
    const games = published.games.filter((game) => passes(game, filter));
    const index = games.findIndex((game) => game.id === id);
    const skip = index < 0 ? wanted : index - (index % most);
    return { total: games.length, skip, games: games.slice(skip, skip + most) };
  },
};

drawIcons("");
bindTheme(false);
renderRunState(published.summary, "Unfinished");
startPage(gamesInFile, reportError)(published.summary);
