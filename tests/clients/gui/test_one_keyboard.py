"""Several people who play at one keyboard."""

from plyground.protocol import Abort
from tests.clients.gui.driver import Driver
from tests.clients.gui.hands import make, move, my_turn, playing, seated
from tests.clients.gui.rivals import recorded


def test_friends_at_the_keyboard_each_have_a_connection(ada):
    for label in ("Pig", "Friend here", "3"):
        ada.click(label)
    ada.fill("Name", "Σοφία")
    ada.click("Play")
    assert playing(ada).players[:2] == (ada.name, "Σοφία")
    assert [link.states[playing(ada).match].seat for link in ada.screen.sitting.links] == [0, 1, 2]


def test_two_people_at_one_keyboard_each_claim_in_a_race(host, name):
    wishes = {"game": "set", "opponents": ["human"], "names": [name, f"{name}b"]}
    with Driver(host.address, **wishes) as pair:
        made = []
        for number in "21":
            my_turn(pair)
            pair.press(number)
            made.append(my_turn(pair)[0])
            make(pair, made[-1])
        my_turn(pair)
        assert [recorded(pair, 1), recorded(pair, 0)] == [[each.move] for each in made]


def test_two_people_share_a_keyboard_and_undo_without_asking(host, name):
    wishes = {"game": "tictactoe", "opponents": ["human"], "names": [name, f"{name}b"]}
    with Driver(host.address, **wishes, first=True) as pair:
        move(pair, "a1", "c3")
        my_turn(pair)
        pair.click("Undo")
        pair.until(lambda: pair.screen.play.shown.ply == 1)
        move(pair, "a2", "b1", "b2", "c1")
        pair.see(f"{name} wins")


def test_secrets_are_covered_while_the_keyboard_changes_hands(host, name):
    wishes = {"game": "rps", "opponents": ["human"], "names": [name, f"{name}b"]}
    with Driver(host.address, **wishes, options={"rounds": 1}) as pair:
        pair.click("Show my view")
        move(pair, "rock")
        pair.see(f"Pass to {name}b")
        pair.press("s")
        assert not pair.control("Board")
        pair.press("return")
        pair.see("in secret")
        assert "rock" not in pair.app.ui.texts
        move(pair, "paper")
        pair.see(f"{name}b wins")


def test_the_loss_of_a_friends_connection_is_not_told_beyond_their_match(host, name):
    with Driver(host.address, name, game="tictactoe", opponents=["human"], first=True) as pair:
        seated(pair).sitting.links[1].connection.close()
        pair.see("Disconnected")
        pair.app.link.send(Abort(pair.screen.sitting.match))
        pair.until(lambda: pair.screen.sitting.state.result)
        pair.click("Back")
        assert "Disconnected" not in pair.text
