"""`plyground --help`. The bundled commands are listed here, so that none has to be imported."""

from plyground import registry
from plyground.cli.usage import summary, tables

BUNDLED = {
    "Playing": {
        "play": "Play a bot or a person, or watch a match.",
        "tournament": "Run a tournament, or take part in one.",
        "ratings": "Show the ratings and the best scores.",
        "account": "Sign in, set a password, and see to your tokens.",
    },
    "Bots and solvers": {
        "bot": "Put an agent on a server.",
        "match": "Play agents against each other.",
        "analyse": "Ask an agent for its move, and its reasons.",
        "exploitability": "Measure what a perfect opponent would win from an agent.",
        "solve": "Solve a puzzle or a problem, or watch it being solved.",
    },
    "Stored matches": {
        "history": "List finished matches.",
        "review": "Step through a match, or mark its mistakes.",
        "report": "Sum up a player's results and blunders.",
        "explore": "List the moves that were played in a position.",
        "styles": "Group players by how they play.",
        "import": "Add games from files.",
        "export": "Write matches to a file.",
        "prune": "Delete unrated matches.",
    },
    "Hosting": {
        "serve": "Host matches until stopped.",
        "admin": "Invite people, keep order, and put results right.",
        "backup": "Save the database in one file.",
        "restore": "Put a backup in the database's place.",
        "copy": "Copy a SQLite database into PostgreSQL.",
    },
    "Plugins": {
        "plugins": "List the installed games, agents, problems and solvers.",
        "new": "Start a game, agent, solver or bot of your own.",
        "perft": "Count the lines of play, to check a game's rules.",
    },
}


def overview() -> str:
    bundled = {name for commands in BUNDLED.values() for name in commands}
    others = {
        plugin.name: summary(_about(plugin.load()))
        for plugin in registry.plugins("command")
        if plugin.name not in bundled and not plugin.problem
    }
    parts = [
        "Usage: plyground COMMAND [ARGUMENTS] [FLAGS]",
        "Host matches, connect bots and review games.",
        *tables({**BUNDLED, "From other packages": others}),
        "Examples:\n  plyground play tictactoe\n  plyground play --help\n  plyground --version",
    ]
    return "\n\n".join(parts)


def _about(command: object) -> str | None:
    if (info := getattr(command, "info", None)) is None:
        return command.__doc__
    return info.help if isinstance(info.help, str) else None  # of a `Typer`
