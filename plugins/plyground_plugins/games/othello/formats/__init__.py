"""The files that Othello games and problems are kept in."""

from plyground_plugins.games.othello.formats.ggf import Ggf
from plyground_plugins.games.othello.formats.pgn import Pgn
from plyground_plugins.games.othello.formats.problems import Problems
from plyground_plugins.games.othello.formats.transcript import Transcript
from plyground_plugins.games.othello.formats.wthor import Wthor

FORMATS = (Pgn(), Ggf(), Transcript(), Wthor(), Problems())
