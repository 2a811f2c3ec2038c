from tests.server.leftovers import assert_nothing_is_kept


def test_no_node_keeps_anything_of_those_who_have_played_and_gone(make_rig):
    farm = make_rig(grace=1, table_wait=1)
    assert_nothing_is_kept(farm, farm.add(), farm.add())
