"""Plays on the match screen as a person would, finding where to click from the scene."""

from plyground import Action
from plyground_clients.gui.match.screen import MatchScreen


def seated(window):
    window.until(lambda: isinstance(window.screen, MatchScreen))
    return window.screen


def playing(window):
    """The state of the match that comes on the screen."""
    return seated(window).sitting.state


def spot(window, name):
    return tuple(pixel / window.app.ui.scale for pixel in window.screen.stage.board.where(name))


def my_turn(window):
    """Wait until a move can be entered, and return the actions; none if the match is over."""
    screen = seated(window)
    play, board = screen.play, screen.stage.board

    def ready():
        play.skip()  # as the End key does, or the tests would wait for every animation
        is_current = play.shown is play.newest and not board.waiting
        return is_current and (play.shown.legal or play.shown.result)

    window.until(ready)
    return actions_of(screen.stage.scene)


def actions_of(scene):
    """With a pad's moves as the clicks that make them."""
    parts = (move.partition("=") for move in (scene.pad.moves() if scene.pad else ()))
    return [*scene.actions, *(Action(f"{at}={key}", (at, key or "erase")) for at, _, key in parts)]


def make(window, action):
    for name in action.clicks:
        window.click(spot(window, name))
    if action.keys:
        window.press(*action.keys)
    elif not action.clicks:
        window.click(action.label or action.move)


def move(window, *moves):
    for wanted in moves:
        make(window, next(action for action in my_turn(window) if action.move == wanted))


def play_out(window, choose):
    """Play to the end, and return the moves that were entered."""
    made = []
    while actions := my_turn(window):
        made.append(choose(actions))
        make(window, made[-1])
    return [action.move for action in made]
