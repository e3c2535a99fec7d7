from amazons import serve


def choose(position, seconds):
    return list(position.legal_moves())[int(open("choice.txt").read())]


serve("bot", choose)
