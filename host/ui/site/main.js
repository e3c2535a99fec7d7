// Starts the board's page on the site, where there is no server.
import { carrier } from "../shared/requests.js";
import { carry } from "./carrier.js";
import { bindShare, openLinkedGame } from "./game-link.js";
import { keepOffline, takeUpdate } from "./updates.js";
import { findLeader } from "./leader.js";

carrier.send = carry;
carrier.noAnswer = "The board was interrupted, as when another of its tabs closes. Try again.";
await takeUpdate().catch(console.warn);
findLeader(); // So that the board loads beside the page's scripts.
await openLinkedGame();
await import("../board/main.js");
bindShare();
keepOffline();
