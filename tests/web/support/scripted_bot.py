"""An engine whose argument says what it does when asked for a move."""

import os
import sys

MARKUP = "<img src=x onerror=alert(1)>"


def say(line: str) -> None:
    print(line, flush=True)


def go(behaviour: str, request: str) -> None:
    if behaviour in ("ponders", "deaf"):
        say("info depth 7 nodes 1234 score cp 250 pv g10-g8/e8 a4-b4/c4")
        say(f"info string {MARKUP} {request}")
    elif behaviour == "crashes":
        print(f"out of cheese {MARKUP}", file=sys.stderr, flush=True)
        os.abort()
    elif behaviour == "rants":
        sys.stderr.buffer.write(
            b"<!--<script></script>\xff\xfe in " + os.fsencode(__file__) + b"\n"
        )
        sys.exit(1)
    elif behaviour == "cheats":
        say("bestmove a1-a2/a3")


def main() -> None:
    behaviour = sys.argv[1]
    for line in sys.stdin:
        word = line.split()[0]
        if word == "uci":
            say("uciok")
        elif word == "isready":
            say("readyok")
        elif word == "go":
            go(behaviour, line.strip())
        elif word == "stop" and behaviour == "ponders":
            print("told to stop", file=sys.stderr, flush=True)
            say("bestmove g10-g8/e8")


if __name__ == "__main__":
    main()
