import pytest

from gdlab.publishing import own_houses
from gdlab.publishing.places import PublishingError


def test_columns_go_by_order_only_if_no_name_says_otherwise(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text("rooms,area,price\n2,70,210000\n3,95,305000\n5,180,520000\n")
    assert own_houses.read(path)[0][0] == [2, 70, 210000]
    path.write_text("price,area,rooms\n210000,70,2\n305000,95,3\n520000,180,5\n")
    with pytest.raises(PublishingError, match="in that order, got price, area, rooms"):
        own_houses.read(path)
