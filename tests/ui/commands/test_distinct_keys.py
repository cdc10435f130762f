def test_no_two_commands_share_a_key(user):
    keys = [
        key.toString()
        for action in user.window.menus.actions.values()
        for key in action.shortcuts()
    ]
    assert "" not in keys
    assert len(keys) == len(set(keys))
