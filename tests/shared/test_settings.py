import pytest

from parlour.shared.settings import StartupError, read_settings


def test_a_flag_wins_over_its_variable_and_an_empty_variable_is_unset():
    variables = {"PARLOUR_PORT": "1", "PARLOUR_BOT_DELAY": " 0 ", "PARLOUR_HOST": ""}
    settings = read_settings(variables, port=2, host=None)
    assert (settings.port, settings.bot_delay, settings.host) == (2, 0, "127.0.0.1")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PARLOUR_PORT", "70000"),
        ("PARLOUR_TURN_SECONDS", "soon"),
        ("PARLOUR_TURN_SECONDS", "0"),
        ("PARLOUR_TURN_SECONDS", "nan"),
        ("PARLOUR_RATE_LIMIT", "-1"),
        ("PARLOUR_SECRET", "short"),
        ("PARLOUR_TRUSTED_PROXIES", "haproxy"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(name, value):
    with pytest.raises(StartupError, match=f"^{name} [^\n]*$"):
        read_settings({name: value})
