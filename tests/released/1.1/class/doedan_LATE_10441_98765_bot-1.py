import sys

ANSWERS = {"uci": "uciok", "isready": "readyok", "go": "bestmove resign"}
for line in sys.stdin:
    if answer := ANSWERS.get(line.split()[0]):
        print(answer, flush=True)
