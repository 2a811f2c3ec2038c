from tests.server.leftovers import assert_nothing_is_kept


def test_a_server_keeps_nothing_of_those_who_have_played_and_gone(make_rig):
    rig = make_rig(grace=1, table_wait=1)
    assert_nothing_is_kept(rig, rig, rig)
