import pytest

from parlour.gateway.write_window import WriteWindow


def window_after_a_second(commands, sockets):
    window = WriteWindow(0)
    window.count(commands, sockets, 1)
    return window


@pytest.mark.parametrize(
    ("commands", "sockets", "milliseconds"),
    [(50, 300, 0), (5000, 4, 0), (200, 1200, 12), (700, 4000, 28), (50_000, 100_000, 28)],
)
def test_the_window_follows_the_load(commands, sockets, milliseconds):
    assert window_after_a_second(commands, sockets).milliseconds == milliseconds


def test_the_first_command_after_a_lull_finds_no_window():
    window = window_after_a_second(700, 4000)
    window.count(1, 4000, 3)
    assert window.milliseconds == 0
