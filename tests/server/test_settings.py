import re
import socket

import pytest

from tests.support.commands import ROOT, wenzhen
from tests.support.servers import read_settings
from wenzhen.errors import InvalidInput
from wenzhen.server.settings import Settings, flag_of, unknown_variables


def test_a_flag_beats_a_variable_and_an_empty_variable_is_unset():
    environ = {"WENZHEN_PORT": "1", "WENZHEN_HTTP_PORT": "OFF", "WENZHEN_STORE": "", "WENZHEN_PROT": "3"}
    settings = read_settings(None, {"port": "2"}, environ | {"WENZHEN_HTTP_HOSTS": "a, b"})
    assert (settings.port, settings.http_port, settings.http_hosts) == (2, None, ("a", "b"))
    assert settings.store == Settings().store
    assert unknown_variables(environ) == ["WENZHEN_PROT"]


@pytest.mark.parametrize(
    ("flags", "environ", "cause"),
    [
        ({"port": "70000"}, {}, "--port cannot be '70000'"),
        ({}, {"WENZHEN_PORT": "tcp://10.0.0.1:50051"}, "WENZHEN_PORT cannot be"),
        ({}, {"WENZHEN_RETENTION_HOURS": "nan"}, "WENZHEN_RETENTION_HOURS cannot be"),
        ({"triton": "triton"}, {}, "HOST:PORT"),
        ({"triton": "http://triton:8000"}, {}, "HOST:PORT"),
        ({"tls_cert": "cert.pem"}, {}, "needs both"),
        ({"tls_client_ca": "ca.pem"}, {}, "needs --tls-cert"),
        ({"metrics_port": "50051"}, {}, "ports are the same"),
        ({"triton": "triton:8001", "device": "cuda"}, {}, "no effect"),
    ],
)
def test_a_bad_setting_is_named(flags, environ, cause):
    with pytest.raises(InvalidInput, match=cause):
        read_settings(None, flags, environ)


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "192.0.2.7", "clinic.example", "", "127.0.0.1.example"])
def test_listening_beyond_loopback_needs_authentication_or_consent(host):
    tls = {"tls_cert": "cert.pem", "tls_key": "key.pem"}
    for flags in ({}, tls, {"allow_unauthenticated": "false"}):
        with pytest.raises(InvalidInput, match="--allow-unauthenticated"):
            read_settings(None, {"host": host, **flags}, {})
    for flags in ({"token_key_file": "key"}, {**tls, "tls_client_ca": "ca"}, {"allow_unauthenticated": True}):
        assert not read_settings(None, {"host": host, **flags}, {}).loopback


@pytest.mark.parametrize("name", ["rules.yaml", "concepts.csv", "protocols.yaml", "departments.csv"])
def test_check_reads_each_table_that_is_there(name, tmp_path):
    flags = ("serve", "--check", f"--{name.partition('.')[0]}", tmp_path / name)
    (tmp_path / name).write_text("nonsense: 1\n")
    refused = wenzhen(*flags)
    assert refused.returncode == 2 and name in refused.stderr


def test_check_only_warns_of_a_table_that_is_on_another_machine(tmp_path):
    checked = wenzhen("serve", "--check", "--rules", tmp_path / "rules.yaml")
    assert checked.returncode == 0 and "not checked" in checked.stderr


def test_the_docs_list_every_setting_with_its_default():
    page = (ROOT / "docs/settings.md").read_text("utf-8")
    listed = dict(re.findall(r"^\| `(--[\w-]+)=?([^`]*)` \|", page, re.M))
    assert listed.keys() == set(map(flag_of, Settings.model_fields))
    for name, field in Settings.model_fields.items():
        assert not field.default or listed[flag_of(name)] == str(field.default)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--rules", "missing.yaml"], "--rules names missing.yaml"),
        (["--pack", "nose"], "there is no pack 'nose'"),
        (["--tls-cert", __file__, "--tls-key", __file__], "not a PEM certificate"),
        (["--metrics-port", "{taken}"], "change --metrics-port"),
    ],
)
def test_a_start_that_cannot_work_ends_in_one_line(flags, cause):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        flags = [flag.format(taken=taken.getsockname()[1]) for flag in flags]
        done = wenzhen("serve", "dialogue", "--port=0", "--http-port=off", "--store=memory", *flags)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stderr
    assert cause in done.stderr
