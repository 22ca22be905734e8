def lesson() -> None:
    """Run two small teaching programs: who won, and the dealer's play."""
    from holecard.lesson import main

    main()
