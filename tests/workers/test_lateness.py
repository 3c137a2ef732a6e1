import pytest

from bot.workers.rations import Lateness


@pytest.mark.parametrize("clock_error", [0, 3600, -3600])
def test_lateness_does_not_depend_on_the_hosts_clock_being_right(clock_error):
    lateness = Lateness()
    arrivals = [(0, 0.1), (1, 1.3), (60, 64.1), (65, 65.1)]
    found = [lateness.of(created, came + clock_error) for created, came in arrivals]
    assert found == pytest.approx([0, 0.2, 4, 0])


def test_a_clock_that_jumps_is_forgiven_within_half_a_minute():
    lateness = Lateness()
    lateness.of(0, 0)
    found = [lateness.of(second, second + 3600) for second in range(1, 31)]
    assert (found[0], found[-1]) == (3600, 0)
