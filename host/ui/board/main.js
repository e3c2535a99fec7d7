// Puts the page together.
import { drawIcons, find } from "../shared/dom.js";
import { bindGames } from "./games.js";
import { bindHiddenClock, followHiddenClock } from "./hidden-clock.js";
import { bindRuns } from "./runs.js";
import { bindAddress, renderAddress } from "./address.js";
import { bindInvite, renderInvite } from "./invite.js";
import { bindLesson } from "./lesson.js";
import { bindLibrary, followUnfinished } from "./library.js";
import { bindStream, followStream } from "./stream.js";
import { followTree } from "./study.js";
import { ignoreDoubleClicks } from "./input/double-clicks.js";
import { bindShortcuts } from "./input/shortcuts.js";
import { renderWith, state } from "./store.js";
import { bindEngines, followEngines } from "./engine-requests.js";
import { bindAnalysis, renderAnalysis } from "./view/analysis.js";
import { bindControls, renderControls } from "./view/controls.js";
import { bindEvaluationBar, renderEvaluationBar } from "./view/evaluation-bar.js";
import { bindExplorer, renderExplorer } from "./view/explorer.js";
import { bindNews, renderNews } from "./view/news.js";
import { bindNotes, renderNotes } from "./view/notes.js";
import { bindGraph } from "./view/graph.js";
import { bindMoves, renderMoves } from "./view/moves.js";
import { bindReview, renderReview } from "./view/review.js";
import { bindSeats, renderSeats } from "./view/seats.js";
import { bindSetup, renderSetup } from "./view/setup-panel.js";
import { bindBoard, renderBoard } from "./view/board.js";
import { bindStatus, renderStatus } from "./view/status.js";
import { bindTheme } from "../shared/theme-switch.js";
import { bindFiles } from "./files.js";

function reveal() {
  find("#main").hidden = false;
  find("nav").inert = false;
  find("#to-league").hidden = !state.game.isOfLeague;
  const rights = Object.entries(state.game.may).filter(([, isGiven]) => isGiven);
  document.body.dataset.may = rights.map(([right]) => right).join(" ");
}

drawIcons();
bindTheme();
bindBoard();
bindSeats();
bindStatus();
bindMoves();
bindControls();
bindAnalysis();
bindEvaluationBar();
bindReview();
bindGraph();
bindEngines();
bindSetup();
bindGames();
bindFiles();
bindLesson();
bindLibrary();
bindInvite();
bindNews();
bindNotes();
bindExplorer();
bindRuns();
bindStream();
bindShortcuts();
bindHiddenClock();
ignoreDoubleClicks();
renderWith(
  reveal,
  renderSetup,
  renderNotes,
  renderExplorer,
  renderBoard,
  renderSeats,
  renderStatus,
  renderNews,
);
renderWith(renderAddress, followStream, followTree, followUnfinished, renderInvite);
renderWith(renderAnalysis, renderEvaluationBar, renderReview, followEngines, followHiddenClock);
renderWith(renderControls, renderMoves); // The list scrolls within the room that the rest leave.
bindAddress();
