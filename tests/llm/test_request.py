import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from reporter.llm.request import Answer
from reporter.records import Record


@pytest.fixture
def eager_threads():
    before = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(before)


@pytest.mark.parametrize("base", [Answer, Record])
def test_threads_that_use_a_class_first_and_at_once_all_see_its_fields(base, eager_threads):
    together = Barrier(6)

    def use(shape, number):
        together.wait()
        found = shape.model_json_schema()["properties"] if number % 2 else dict(shape(cites=[1]))
        return list(found)

    with ThreadPoolExecutor(6) as pool:
        for _ in range(40):
            shape = type("Shape", (base,), {"__annotations__": {"cites": list[int]}})
            assert list(pool.map(use, [shape] * 6, range(6))) == [["cites"]] * 6
