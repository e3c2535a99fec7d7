# The least that is an engine.
while read -r word _; do
  case $word in uci) echo uciok ;; isready) echo readyok ;; go) echo bestmove resign ;; esac
done
