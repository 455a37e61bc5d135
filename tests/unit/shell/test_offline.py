import inspect

import pytest
from streamlit import net_util
from streamlit.web.server import server_util

from playground.shell import offline


@pytest.mark.parametrize("name", offline.LOOKUPS)
def test_streamlit_still_calls_each_lookup_where_it_is_replaced(name):
    assert f"net_util.{name}" in inspect.getsource(server_util)


def test_it_fails_loudly_if_a_lookup_is_gone(monkeypatch):
    monkeypatch.delattr(net_util, offline.LOOKUPS[0])
    with pytest.raises(RuntimeError, match=offline.LOOKUPS[0]):
        offline.stop_address_lookups()
