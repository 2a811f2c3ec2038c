"""A game that has markup wherever a game may put text."""

from plyground import Action, Card, Disc, OpenGame, Scene, Spot, Sprite, Text, option

MARKUP = '"><img src=x onerror=alert(1)><i>&lt;'


class Graffiti(OpenGame[int]):
    """Rules "><img src=x onerror=alert(1)><i>&lt;"""

    title = f"Title {MARKUP}"
    sides = (f"Side {MARKUP}", "Other")
    motto: str = option(MARKUP, f"Help {MARKUP}")

    def start(self):
        return 0

    def movers(self, state):
        return (state % 2,) if state < 3 else ()

    def moves(self, state, seat):
        return [f"click{MARKUP}", f"press{MARKUP}"]

    def play(self, state, seat, move):
        return state + 1

    def scores(self, state):
        return [1, 0]

    def view(self, state, seat):
        return {"count": state}

    def text(self, view, legal):
        return f"Position {MARKUP}"

    def scene(self, view, legal):
        shapes = (
            Text(4, 0.5, f"Text {MARKUP}", size=0.3, id=MARKUP),
            Card(2, 2, text=f"Card {MARKUP}", ink="red; background: url(/leak)"),
            Disc(4, 2, 0.5, fill="url(/leak)", stroke="ink), url(/leak"),
            Sprite(6, 2, MARKUP),
            Sprite(7, 2, "constructor"),
        )
        actions = (
            Action(f"click{MARKUP}", (MARKUP,)),
            Action(f"press{MARKUP}", label=f"Go {MARKUP}"),
        )
        return Scene(
            8,
            3,
            shapes,
            spots=(Spot(MARKUP, 5.5, 1.5),),
            actions=actions if legal else (),
            art={MARKUP: (Text(0, 0, f"Art {MARKUP}", size=0.1),)},
            caption=f"Caption {MARKUP}",
        )
