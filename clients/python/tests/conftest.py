"""The tests run against the installed wheel."""

import pytest


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=["tactical", "battle", "campaign"])
def game(request):
    return request.param
