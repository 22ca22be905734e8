from holecard.ui.screens import open_screen


def learn() -> None:
    """A five-minute guided first game."""
    from holecard.ui.learn import teach

    teach(open_screen())
