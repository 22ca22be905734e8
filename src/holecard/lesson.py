"""Two small Blackjack programs: who won, and the dealer's play.

This file needs nothing but Python. Run it with:  python lesson.py
In these programs an ace is always worth 11.
"""

import random

WIDTH = 72  # of the borders
BLACKJACK = 21
DEALER_STANDS = 17
SENTINEL = "quit"

# What stops a program early: the end of the input, Ctrl-C, or bytes that are not text.
STOPS = (EOFError, KeyboardInterrupt, UnicodeDecodeError)

# Three lists in step: the card FACES[i] is called NAMES[i] and is worth VALUES[i].
FACES = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
NAMES = ["Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"]
NAMES += ["Jack", "Queen", "King", "Ace"]
VALUES = [2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 11]


def main() -> None:
    """Run the whole assignment, from its header to its footer."""
    print_assignment_header()
    run_winner_program()
    run_dealer_program()
    print_assignment_footer()


# ----------------------------------------------------------------------
# The assignment's header and footer
# ----------------------------------------------------------------------


def print_assignment_header() -> None:
    """Print the title, and then the objective of the game."""
    print_bordered(
        "*", ["BLACKJACK", "Two programs: Determining the Winner, and The Dealer's Play"]
    )
    print_bordered(
        "*",
        [
            "The objective in Blackjack is to have a hand with a total value higher",
            "than the dealer's without going over 21. Aces are worth 11, Kings,",
            "Queens, Jacks and Tens are worth a value of 10, and the remaining cards",
            "are counted at face value.",
        ],
    )


def print_assignment_footer() -> None:
    """Print the closing lines."""
    print_bordered("*", ["End of the assignment. Thank you for playing!"])


# ----------------------------------------------------------------------
# Program 1: Determining the Winner
# ----------------------------------------------------------------------


def run_winner_program() -> None:
    """Print the header, ask how the game ended, and print who won."""
    print_winner_header()
    try:
        final_state = ask_final_state()
        print_bordered("-", [determine_winner(final_state)])
    except STOPS:
        print_bordered("-", ["Stopped before both hands were entered."])
    print_bordered("=", ["Program finished: Determining the Winner."])


def print_winner_header() -> None:
    """Say what program 1 takes, gives and does."""
    print_bordered(
        "=",
        [
            "PROGRAM 1: Determining the Winner",
            "",
            "Inputs:      the status and hand value of the player and the dealer",
            "Outputs:     the winner, and both hands",
            "Description: decides who won a finished game of Blackjack",
            "",
            f"Type {SENTINEL} at any prompt to skip this program.",
        ],
    )


def ask_final_state() -> list[str]:
    """Return [player's status, player's value, dealer's status, dealer's value]."""
    player_status = ask_status("player", ["blackjack", "bust", "stand"])
    if player_status == "blackjack":
        player_value = ask_value("player", 21, 21, "A Blackjack is exactly 21.")
    elif player_status == "bust":
        # The worst that can happen is to draw an ace on 21.
        player_value = ask_value("player", 22, 32, "A player's bust is from 22 to 32.")
    else:
        player_value = ask_value("player", 4, 21, "A player stands on 4 to 21.")

    dealer_status = ask_status("dealer", ["bust", "stand"])
    if dealer_status == "bust":
        # The dealer draws on 16 at most, and an ace adds 11.
        dealer_value = ask_value("dealer", 22, 27, "A dealer's bust is from 22 to 27.")
    elif player_status == "stand":
        reason = "Against a player who stands, the dealer stands only on 17 to 21."
        dealer_value = ask_value("dealer", DEALER_STANDS, 21, reason)
    else:
        # The game is already settled, so the dealer need not draw.
        dealer_value = ask_value("dealer", 2, 21, "A dealer who is not bust has 2 to 21.")

    return [player_status, player_value, dealer_status, dealer_value]


def determine_winner(final_state: list[str]) -> str:
    """Return a message that names the winner and both hands."""
    player_status, player_value, dealer_status, dealer_value = final_state
    player = f"Player status is {player_status} with a hand value of {player_value}."
    dealer = f"Dealer status is {dealer_status} with a hand value of {dealer_value}."
    player_wins = f"Player wins! {player} {dealer}"
    dealer_wins = f"Dealer wins! {dealer} {player}"

    # The order matters: the first rule that fits decides the game.
    if player_status == "blackjack":
        return player_wins
    if player_status == "bust":
        return dealer_wins
    if dealer_status == "bust" or int(player_value) > int(dealer_value):
        return player_wins
    if int(dealer_value) > int(player_value):
        return dealer_wins
    return f"It's a tie! {player} {dealer}"


# ----------------------------------------------------------------------
# Program 2: The Dealer's Play
# ----------------------------------------------------------------------


def run_dealer_program() -> None:
    """Print the header, ask for the first card, and play the dealer's hand."""
    print_dealer_header()
    try:
        hand = ask_first_card()
        print()
        print_bordered("-", [play_dealer_hand(hand)])
    except STOPS:
        print_bordered("-", ["Stopped before a card was entered."])
    print_bordered("=", ["Program finished: The Dealer's Play."])


def print_dealer_header() -> None:
    """Say what program 2 takes, gives and does."""
    print_bordered(
        "=",
        [
            "PROGRAM 2: The Dealer's Play",
            "",
            "Inputs:      the dealer's first card: 2 to 10, J, Q, K, A or its name",
            "Outputs:     each card dealt, and the final value and position",
            "Description: deals random cards until the dealer has 17 or more",
            "",
            f"Type {SENTINEL} at the prompt to skip this program.",
        ],
    )


def card_value(face: str) -> int:
    """Return what a card is worth: 10 for "K", for example."""
    return VALUES[FACES.index(face)]


def ask_first_card() -> list[str]:
    """Return the dealer's hand: a list that holds the face of the first card."""
    while True:
        entry = ask("Enter the dealer's initial face card: ")
        for place in range(len(FACES)):
            if entry == FACES[place].lower() or entry == NAMES[place].lower():
                return [FACES[place]]
        print("That is not a card. Enter 2 to 10, J, Q, K, A, or a name such as Queen.")


def play_dealer_hand(hand: list[str]) -> str:
    """Deal to the hand until the dealer stands or busts. Return how it ended."""
    total = 0
    while True:
        face = hand[-1]  # the newest card
        total += card_value(face)
        if total < DEALER_STANDS:
            status = "hit"
        elif total <= BLACKJACK:
            status = "stand"
        else:
            status = "bust"

        article = "an" if face in ["8", "A"] else "a"
        name = face if face.isdigit() else NAMES[FACES.index(face)]
        print(f"Dealer is dealt {article} {name} giving a hand value of {total}", end=" ")
        print(f"and status is {status}.")

        if status != "hit":
            return f"Dealer's final hand value is {total} and final position is {status}."
        hand.append(random.choice(FACES))


# ----------------------------------------------------------------------
# Helpers for printing and for checked input
# ----------------------------------------------------------------------


def print_bordered(symbol: str, lines: list[str]) -> None:
    """Print the lines between two rows of a symbol, with space around them."""
    print()
    print(symbol * WIDTH)
    for line in lines:
        print(line)
    print(symbol * WIDTH)
    print()


def ask(prompt: str) -> str:
    """Return the user's entry in lower case. The sentinel counts as the end of the input."""
    entry = input(prompt).strip().lower()
    if entry == SENTINEL:
        raise EOFError
    return entry


def ask_status(who: str, statuses: list[str]) -> str:
    """Ask until the user enters one of the statuses, and return it."""
    choices = ", ".join(statuses)
    while True:
        entry = ask(f"Enter the {who}'s status ({choices}), or {SENTINEL} to stop: ")
        if entry in statuses:
            return entry
        print(f"The {who}'s status must be one of: {choices}.")


def ask_value(who: str, lowest: int, highest: int, reason: str) -> str:
    """Ask until the user enters a possible hand value, and return it."""
    while True:
        entry = ask(f"Enter the {who}'s hand value (a whole number), or {SENTINEL} to stop: ")
        if not entry.isdecimal():
            print("A hand value is a whole number, written in digits.")
        elif len(entry) > 3 or not lowest <= int(entry) <= highest:
            print(f"That is not possible. {reason}")
        else:
            return str(int(entry))


if __name__ == "__main__":
    main()
