"""The other side of a match in the window, and what the server kept of it."""

from plyground.protocol import Create, Move, State
from tests.clients.gui.driver import Driver
from tests.clients.gui.hands import seated
from tests.harness import next_event


def against(server, name, game, **terms):
    """A window in the first seat, and a plain connection in the second."""
    rival = server.connect(f"{name}-rival")
    match = rival.call(Create(game, seats=["open", "me"], **terms)).match
    window = Driver(server.address, name, join=match)
    seated(window)
    return window, rival, match


def answer(rival, reply):
    state = next_event(rival, State, lambda state: reply in state.legal)
    rival.call(Move(state.match, state.seq, reply))


def received(window, connection, kind):
    """Keep the window running until another client has heard of something."""
    heard = []

    def listen():
        if isinstance(event := connection.event(0), kind):
            heard.append(event)
        return heard

    return window.until(listen)[0]


def recorded(window, seat=None):
    record = window.app.link.connection.record(window.screen.sitting.match)
    return [each.move for each in record.moves if each.seat >= 0 and seat in (None, each.seat)]
