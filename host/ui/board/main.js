// Puts the page together.
import { drawIcons, find } from "../shared/dom.js";
import { bindGames } from "./games.js";
import { bindHiddenClock, followHiddenClock } from "./hidden-clock.js";
import { bindRuns } from "./runs.js";
import { listen } from "./server.js";
import { ignoreDoubleClicks } from "./input/double-clicks.js";
import { bindShortcuts } from "./input/shortcuts.js";
import { renderWith } from "./store.js";
import { bindEngines, followEngines } from "./engine-requests.js";
import { bindAnalysis, renderAnalysis } from "./view/analysis.js";
import { bindControls, renderControls } from "./view/controls.js";
import { bindEvaluationBar, renderEvaluationBar } from "./view/evaluation-bar.js";
import { bindGraph } from "./view/graph.js";
import { bindMoves, renderMoves } from "./view/moves.js";
import { bindReview, renderReview } from "./view/review.js";
import { bindSeats, renderSeats } from "./view/seats.js";
import { bindSetup, renderSetup } from "./view/setup-panel.js";
import { bindBoard, renderBoard } from "./view/board.js";
import { bindStatus, renderStatus } from "./view/status.js";
import { bindTheme, renderTheme } from "./view/theme.js";

function reveal() {
  find("#main").hidden = false;
  find("nav").inert = false;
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
bindRuns();
bindShortcuts();
bindHiddenClock();
ignoreDoubleClicks();
renderWith(reveal, renderTheme, renderSetup, renderBoard, renderSeats, renderStatus);
renderWith(renderAnalysis, renderEvaluationBar, renderReview, followEngines, followHiddenClock);
renderWith(renderControls, renderMoves); // The list scrolls within the room that the rest leave.
listen();
