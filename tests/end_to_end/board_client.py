"""Talks to the board's server as its page does."""

import json
import urllib.error
import urllib.parse
import urllib.request

from support import DIRECT, PATIENCE_S


def main_line(state):
    tree, moves = state["tree"], []
    node = tree["end"]
    while node:
        moves.insert(0, tree["moves"][node])
        node = tree["parents"][node]
    return moves


class BoardClient:
    """Holds the key of a printed address or of a guest's link."""

    def __init__(self, address, opener=DIRECT):
        self.base, _, query = address.strip().partition("?")
        fields = dict(urllib.parse.parse_qsl(query))
        self.key, self.game, self.opener = fields["key"], fields.get("game"), opener

    def ask(self, path, body=None, **query):
        """A refusal is returned like any other answer."""
        query = {"game": self.game, **query} if self.game else query
        address = f"{self.base}api/{path}?{urllib.parse.urlencode(query)}"
        request = urllib.request.Request(address, body, {"Authorization": f"Bearer {self.key}"})
        try:
            return self.opener.open(request, timeout=PATIENCE_S)
        except urllib.error.HTTPError as refusal:
            return refusal

    def json(self, path, body=None, **query):
        with self.ask(path, body, **query) as answer:
            assert answer.status == 200, answer.read()
            return json.load(answer)

    def open(self):
        """Turns to the owner's latest game, and returns its state."""
        self.game = None
        state = self.json("open", b"")
        self.game = state["id"]
        return state
