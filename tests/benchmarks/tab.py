"""A client of the board's server and of a league's, with little cost of its own."""

import asyncio
import json
from typing import Any
from urllib.parse import urlencode, urlsplit

Json = Any
LONGEST_EVENT = 8 * 2**20


class Tab:
    """One key, on a connection that stays open."""

    def __init__(self, address: str, game: str = "") -> None:
        self.port, self.key = urlsplit(address).port, address.rpartition("key=")[2]
        self.address, self.game = address, game
        self.connection: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def send(self, method: str, route: str, body: bytes, query: Json) -> asyncio.StreamReader:
        if self.connection is None:
            self.connection = await asyncio.open_connection(
                "127.0.0.1", self.port, limit=LONGEST_EVENT
            )
        path = route if route.startswith("/") else f"/api/{route}"
        target = f"{path}?{urlencode({'game': self.game} | query)}"
        head = f"{method} {target} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n"
        self.connection[1].write(f"{head}Authorization: Bearer {self.key}\r\n\r\n".encode() + body)
        return self.connection[0]

    async def fetch(
        self, route: str, body: bytes | None = None, status: int = 200, **query: object
    ) -> bytes:
        reader = await self.send("GET" if body is None else "POST", route, body or b"", query)
        head = await reader.readuntil(b"\r\n\r\n")
        answer = await reader.readexactly(int(head.split(b"Content-Length:")[1].split()[0]))
        if int(head.split()[1]) != status:
            raise RuntimeError(f"{route}: {answer[:300]!r}")
        return answer

    async def ask(
        self, route: str, body: bytes | None = None, status: int = 200, **query: object
    ) -> Json:
        return json.loads(await self.fetch(route, body, status, **query))

    async def follow(self) -> asyncio.StreamReader:
        """Gives the connection over to the game's events."""
        reader = await self.send("GET", "events", b"", {})
        await reader.readuntil(b"data: ")
        return reader
