import os
import sys

import pytest

from tallyhold.cores import gateways_for, usable_cores

V1 = "5:memory:/pod\n4:cpu,cpuacct:/pod\n"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has affinity and control groups")
@pytest.mark.parametrize(
    ("groups", "files", "cores"),
    [
        (None, {}, 16),
        ("0::/\n", {"cpu.max": "max 100000"}, 16),
        ("0::/\n", {"cpu.max": "250000 100000"}, 3),
        ("0::/\n", {"cpu.max": "10000 100000"}, 1),
        ("0::/\n", {"cpu.max": "6400000 100000"}, 16),
        ("0::/a/b\n", {"a/cpu.max": "400000 100000", "a/b/cpu.max": "max 100000"}, 4),
        (V1, {"cpu,cpuacct/cpu.cfs_quota_us": "300000", "cpu,cpuacct/cpu.cfs_period_us": "50000"}, 6),
        (V1, {"cpu,cpuacct/cpu.cfs_quota_us": "-1", "cpu,cpuacct/cpu.cfs_period_us": "50000"}, 16),
    ],
)
def test_the_usable_cores_are_the_least_of_the_affinity_and_every_quota(
    tmp_path, monkeypatch, groups, files, cores
):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(16)))
    written = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (written | {"proc/self/cgroup": groups} if groups else {}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert usable_cores(tmp_path) == cores


def test_there_is_a_gateway_for_every_three_cores_from_one_to_four():
    assert [gateways_for(cores) for cores in (1, 2, 5, 6, 9, 12, 96)] == [1, 1, 1, 2, 3, 4, 4]
