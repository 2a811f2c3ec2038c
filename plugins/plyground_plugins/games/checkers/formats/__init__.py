"""The files that checkers games are kept in."""

from plyground_plugins.games.checkers.formats.pdn import Pdn

FORMATS = (Pdn(),)
