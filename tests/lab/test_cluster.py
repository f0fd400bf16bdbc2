import socket

import pytest
from toy_games import DEALT_RULES, toy

from cardwright.api.balancing import balance
from cardwright.api.simulating import simulate
from cardwright.lab import workers

distributed = pytest.importorskip("distributed")


@pytest.mark.filterwarnings("ignore")  # Dask warns of the worker that this test kills.
def test_a_cluster_that_loses_a_worker_gives_the_local_result(copy_game):
    psutil = pytest.importorskip("psutil")
    game = copy_game("chicken-fight")
    options = {"games": 60, "bots": ["search-1", "random"], "sweep": {"Wrench.atk": [7]}}
    local, killed = simulate(game, jobs=1, **options).to_json(), []
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=2, host="127.0.0.1", dashboard_address=None, silence_logs=50
    ) as cluster:

        def lose_a_worker(done, total):
            if done >= total // 4 and not killed:
                killed.append(psutil.Process(cluster.workers[0].pid))
                killed[0].kill()
                # The workers need no files, so the one that takes its place manages without these.
                game.rename(game.with_name("gone"))

        remote = simulate(game, cluster=cluster.scheduler_address, progress=lose_a_worker, **options)
    assert not killed[0].is_running()
    assert remote.to_json() == local


@pytest.mark.filterwarnings("ignore")
def test_an_address_where_no_scheduler_answers(refused, monkeypatch):
    monkeypatch.setattr(workers, "_PATIENCE", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        assert "no Dask scheduler answers" in refused("simulate", "pig", "--cluster", address)


@pytest.mark.filterwarnings("ignore")
def test_balance_on_a_cluster_gives_the_local_result(write):
    game, options = toy(write, DEALT_RULES), {"settings": {"A.points": 12}, "effort": 0.1}
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None, silence_logs=50
    ) as cluster:
        remote = balance(game, cluster=cluster.scheduler_address, **options)
    assert remote.suggestions
    assert remote.to_json() == balance(game, jobs=1, **options).to_json()
