from concurrent.futures import Future

from linework.site import progress


def test_a_long_wait_says_what_is_left(monkeypatch):
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_REPORTS", 0)
    work, said = progress.Progress(), []
    futures = [Future() for _ in range(4)]
    for kind, future in zip(("fonts", "diagrams", "diagrams", "PNGs"), futures, strict=True):
        work.count(kind, future)
    futures[0].set_result(None)

    def report(form, counts):
        said.append(form % counts)
        futures[len(said)].set_result(len(said))

    monkeypatch.setattr(progress.log, "info", report)
    assert work.result(futures[2]) == 2
    assert said == [f"linework: {n} of 2 diagrams, 0 of 1 PNGs" for n in (0, 1)]
