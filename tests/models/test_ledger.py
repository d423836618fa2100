import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from nl2fol.models.ledger import Ledger, OutOfBudget, Reply
from nl2fol.runtime.store import Store
from nl2fol.runtime.watching import Cancelled, Watcher

REPLY = Reply(text="", finish_reason="stop", input_tokens=1, output_tokens=1, cost=0.3)


@pytest.fixture
def ledger(tmp_path):
    return Ledger(Store(tmp_path / "calls"))


def slow_call(calls):
    calls.append(1)
    threading.Event().wait(0.5)
    return REPLY


def test_a_budget_in_money_holds(ledger):
    ledger.max_cost = 1.0
    for key in "abca":
        ledger.reply(key, lambda: REPLY)
    with pytest.raises(OutOfBudget):
        ledger.reply("d", lambda: REPLY)
    assert ledger.cost == pytest.approx(0.9)


def test_a_call_that_is_on_its_way_is_not_made_again(ledger):
    calls = []
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: ledger.reply("a", lambda: slow_call(calls)), range(4)))
    assert (replies, calls, ledger.calls) == ([REPLY] * 4, [1], 1)


def test_a_reply_that_comes_after_an_interrupt_is_kept(ledger, tmp_path):
    calls, watcher = [], Watcher()
    watcher.has_left.set()
    with pytest.raises(Cancelled):
        watcher.run(lambda: ledger.reply("a", lambda: slow_call(calls)))
    ledger.close()
    with pytest.raises(OutOfBudget):
        ledger.reply("b", lambda: REPLY)
    assert (Ledger(Store(tmp_path / "calls")).reply("a", lambda: slow_call(calls)), calls) == (REPLY, [1])


def test_only_the_replies_that_a_run_uses_count_towards_its_budget(ledger, tmp_path):
    for key in "abc":
        ledger.reply(key, lambda: REPLY)
    later = Ledger(Store(tmp_path / "calls"))
    later.max_calls = 2
    for key in "aad":
        later.reply(key, lambda: REPLY)
    with pytest.raises(OutOfBudget):
        later.reply("e", lambda: REPLY)
