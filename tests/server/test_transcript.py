from plyground_server.match.events import Entry, Moved, Offered, Opened, Started, TookBack
from plyground_server.match.transcript import Transcript


def transcript(kind=Transcript):
    return kind(number=1, id="match", opened=Opened("game", 1, {}, (None, None)))


def log(*events):
    return [Entry(seq, 0.0, (event,)) for seq, event in enumerate(events, start=1)]


def test_a_replay_gives_what_the_events_gave_one_by_one():
    a, b, c = Moved(0, "a"), Moved(1, "b"), Moved(1, "c")
    entries, live = log(Started(), a, b, TookBack(1), Offered("draw", 0), c, a), transcript()
    for entry in entries:
        live.apply(entry.events[0])
        live.seal(entry.at)
    assert live.line == ((2, a), (6, c), (7, a))
    assert repr(transcript().replay(entries)) == repr(live)


def test_a_replay_does_not_copy_the_line_for_each_move():
    lengths = set()

    class Watched(Transcript):
        def seal(self, at):
            lengths.add(len(self.line))
            super().seal(at)

    assert len(transcript(Watched).replay(log(*[Moved(0, "a")] * 100)).line) == 100
    assert len(lengths) == 1
