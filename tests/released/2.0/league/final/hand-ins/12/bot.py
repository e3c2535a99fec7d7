from amazons import serve


def choose(position, seconds):
    return next(position.legal_moves())


serve("bot", choose)
