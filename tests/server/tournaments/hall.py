"""Plays tournaments on the rig."""

from random import Random

#: Tic-tac-toe, move by move, for each way that the first seat can fare.
LINES = {1: "a1 b1 a2 b2 a3", 0: "a1 b1 a2 b2 c3 b3", 0.5: "b2 a1 a3 c1 b1 b3 a2 c2 c3"}


class Hall:
    """An organiser, and bots that have entered its tournament."""

    def __init__(self, rig, names, *, bot=True, begin=True, **terms):
        self.rig, self.rng, self.bot = rig, Random(1), bot
        self.host = rig.client("host")
        self.players = {name: rig.client(name, bot=bot) for name in names}
        self.id = self.host.ask("organise", **{"game": "tictactoe", **terms})["tournament"]
        for player in self.players.values():
            player.ask("enter", tournament=self.id)
        if begin:
            self.ask("begin")

    def ask(self, t, who=None, **fields):
        return (self.players[who] if who else self.host).ask(t, tournament=self.id, **fields)

    def refused(self, t, who=None, **fields):
        return (self.players[who] if who else self.host).refused(t, tournament=self.id, **fields)

    @property
    def board(self):
        return self.ask("standings")["standings"]

    @property
    def about(self):
        return self.board["tournament"]

    @property
    def live(self):
        return self.board["live"]

    @property
    def pairings(self):
        return self.ask("pairings")["pairings"]

    def column(self, field):
        return {each["player"]["name"]: each[field] for each in self.board["placings"]}

    def restart(self):
        self.rig.restart()
        self.host = self.rig.client("host")
        self.players = {name: self.rig.client(name, bot=self.bot) for name in self.players}

    def leave(self, name):
        self.players.pop(name).leave()

    def come_back(self, name):
        self.players[name] = self.rig.client(name, bot=self.bot)
        self.rig.wait(0.5)

    def decide(self, game, first_seat_takes):
        for ply, move in enumerate(LINES[first_seat_takes].split()):
            self.players[game["players"][ply % 2]].move(game["match"], move)

    def play_out(self, game, choose=None):
        choose = choose or (lambda name, legal: self.rng.choice(legal))
        while not self.players[game["players"][0]].state(game["match"])["result"]:
            for name in game["players"]:
                if legal := self.players[name].state(game["match"])["legal"]:
                    self.players[name].move(game["match"], choose(name, legal))

    def finish(self, judge=None, choose=None):
        """Play to the end. `judge` says what the first of two players takes at tic-tac-toe."""
        for _ in range(2000):
            board = self.board
            if board["tournament"]["status"] == "over":
                return
            if not board["live"]:
                self.rig.wait(0.5)
            elif judge:
                self.decide(board["live"][0], judge(*board["live"][0]["players"]))
            else:
                self.play_out(board["live"][0], choose)
        raise AssertionError("the tournament never ended")


def earlier_name_wins(first, second):
    return int(first < second)
