// The messages between the site's tabs and the board's worker.

/** Without a `target` it hangs up. */
export interface Call {
  id: string;
  target?: string;
  method?: string;
  body?: ArrayBuffer;
}

/** Of a call's answer. Only the first has a head. */
export interface Piece {
  id: string;
  head?: ResponseInit;
  bytes: Uint8Array;
  isLast: boolean;
}

export type FromWorker =
  | { kind: "piece"; piece: Piece }
  | { kind: "began"; term: number }
  | { kind: "kept"; problem: string }
  | { kind: "ended"; problem: string };

/** A message from a worker is passed on with the tab that runs it. */
export type BetweenTabs =
  | (FromWorker & { leader: string })
  | { kind: "who" }
  | { kind: "me"; leader: string }
  | { kind: "call"; leader: string; call: Call };
