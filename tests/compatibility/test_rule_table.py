import gzip
from pathlib import Path

from wenzhen.findings import Status, Urgency
from wenzhen.triage import Facts, Rules


def test_a_whole_table_of_format_1_keeps_its_own_levels_and_lists(tmp_path):
    stored = Path(__file__).with_name("04f2cfc") / "rules.yaml.gz"
    (tmp_path / "rules.yaml").write_bytes(gzip.decompress(stored.read_bytes()))
    rules = Rules.load(tmp_path / "rules.yaml")
    assert rules.version.startswith("1-")
    assert rules.table.signs.keys() - Rules.load().table.signs.keys() == {"cold"}
    for text in ("说胸口疼", "宝宝四十天，体温38度2", "孩子吃了好多感冒药。谢谢", "两小时以前吞了电池"):
        assert rules.check(text).urgency is Urgency.EMERGENCY
    assert rules.check("没有抽搐").urgency is Urgency.ROUTINE
    assert rules.assess(Facts(findings={"发热": Status.PRESENT}, duration_days=5)).urgency is Urgency.SOON
    assert rules.screening(rules.facts_in("咳嗽，拉肚子")).signs == rules.table.screens["breathing"].ask
