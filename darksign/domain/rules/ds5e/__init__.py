"""Dark Souls 5e 0.2, by Kittenhugs: 5e with souls, bonfires and hollowing."""
