from copy import copy

from hypothesis import given
from hypothesis import strategies as st

from parlour.shared import wire
from parlour.worker.transcript import Transcript

lines = st.lists(
    st.builds(lambda words, times: wire.encode(words * times), st.text(), st.integers(1, 500))
)


@given(lines, lines)
def test_a_transcript_gives_back_its_lines_and_a_copy_stays_as_it_was(loaded, added):
    transcript = Transcript(loaded)
    earlier = copy(transcript)
    for line in added:
        transcript.append(line)
    assert (list(earlier), list(transcript)) == (loaded, loaded + added)
