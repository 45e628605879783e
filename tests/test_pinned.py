"""The output does not change unless its revision does."""

import json

import pytest

from support.pins import CASES, PINNED, hashes_of, renewed


@pytest.mark.parametrize("case", CASES)
def test_the_output_is_as_pinned(case):
    pinned = json.loads(PINNED.read_text())
    assert hashes_of(case) == (pinned["revision"], pinned["cases"][case]), "raise kOutputRevision, and run scripts/pin"


def test_a_changed_hash_is_pinned_only_with_a_higher_revision():
    pinned = {"revision": 3, "cases": {"a": {"depth": "1"}}}
    with pytest.raises(SystemExit):
        renewed(pinned, 3, {"a": {"depth": "2"}})
    assert renewed(pinned, 4, {"a": {"depth": "2"}})["revision"] == 4
