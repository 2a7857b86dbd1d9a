"""Everything about docker-compose.yml that can be checked without a Docker engine."""

import getpass
import os
import re
import shutil
import subprocess
from pathlib import Path

import msgspec
import psutil
import pytest
import typer

from parlour.cli import app
from parlour.shared.archive.urls import locate
from parlour.shared.settings import Settings, read_settings
from parlour.shared.storage.store import StoreError
from parlour.shared.storage.urls import store_at
from tests.deployment import compose
from tests.deployment.balancer import BalancedSite
from tests.support.processes import (
    PARLOUR,
    ROOT,
    Process,
    RedisServer,
    free_port,
    http_get,
    wait_until,
)

OURS = ("gateway", "worker")


@pytest.fixture(scope="module")
def services():
    return compose.services()


def test_every_service_is_checked_restarted_and_free_to_scale(services):
    assert services.keys() == {"haproxy", "redis", "postgres", *OURS}
    for service in services.values():
        assert service["healthcheck"]["test"] and service["restart"] == "unless-stopped"
        assert "container_name" not in service
    for name in OURS:
        assert services[name]["deploy"]["replicas"] == 2
        assert services[name]["depends_on"]["redis"]["condition"] == "service_healthy"
    assert [name for name, service in services.items() if "ports" in service] == ["haproxy"]


def test_every_file_and_volume_that_it_mounts_exists(services):
    for service in services.values():
        for source in compose.mounts(service).values():
            assert source in ("store", "archive", "secrets") or Path(source).exists()
    assert compose.mounts(services["redis"])["/data"] == "store"
    assert compose.mounts(services["postgres"])["/var/lib/postgresql/data"] == "archive"
    worker = services["worker"]
    assert Path(compose.mounts(worker)[worker["environment"]["PARLOUR_RULES"]]) == ROOT / "games"


def test_every_command_that_it_runs_parses(services):
    commands = typer.main.get_command(app).commands
    for name in OURS:
        for line in (services[name]["command"], services[name]["healthcheck"]["test"][1:]):
            program, command, *arguments = line
            assert program == "parlour" and name in line
            commands[command].make_context(command, arguments)


def test_every_variable_that_it_sets_is_a_setting_and_none_is_a_secret(services):
    known = {f"PARLOUR_{field.name.upper()}" for field in msgspec.structs.fields(Settings)}
    for file in ("Dockerfile", "deploy/settings.env"):
        assert set(re.findall(r"PARLOUR_\w+(?==)", (ROOT / file).read_text())) <= known
    for name in OURS:
        assert services[name]["environment"].keys() <= known
        settings = read_settings(services[name]["environment"])
        assert not settings.secret and "@" not in settings.redis_url


def test_the_ports_agree_and_the_image_is_not_run_as_root(services):
    image, proxy = dict(compose.stages()[-1]), (ROOT / "deploy/haproxy.cfg").read_text()
    port = Settings().port
    assert image["EXPOSE"] == str(port) and "PARLOUR_HOST=0.0.0.0" in image["ENV"]
    assert f"gateway:${{GATEWAY_PORT-{port}}}" in proxy
    assert image["USER"] == "parlour" and re.search(r"useradd .* parlour\b", image["RUN"])

    with_tls = compose.services("deploy/tls.yml", PARLOUR_TLS_DIR=ROOT / "deploy")["haproxy"]
    published = {str(each["target"]) for each in with_tls["ports"]}
    assert published == set(re.findall(r"BIND-:(\d+)", proxy))
    assert str(Path(with_tls["environment"]["TLS_PEM"]).parent) in compose.mounts(with_tls)


def test_with_ipv6_haproxy_listens_on_the_same_ports(services):
    binds = compose.services("deploy/ipv6.yml")["haproxy"]["environment"]
    defaults = re.findall(r"\{(\w+_BIND)-(:\d+)", (ROOT / "deploy/haproxy.cfg").read_text())
    assert defaults and all(binds[name] == f"::{port}" for name, port in defaults)


def test_a_clone_has_unix_line_ends_whatever_git_is_set_to(tmp_path):
    shutil.copy(ROOT / ".gitattributes", tmp_path)
    shutil.copy(ROOT / "deploy/redis/start.sh", tmp_path)
    for arguments in (["init"], ["add", "."], ["checkout-index", "-a", "--prefix=clone/"]):
        command = ["git", "-c", "core.autocrlf=true", *arguments]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert b"\r" not in (tmp_path / "clone/start.sh").read_bytes()


def test_haproxy_starts_as_root_to_read_a_strict_clone_and_serves_as_another(services, tmp_path):
    assert services["haproxy"].get("user") == "root"
    assert services["haproxy"]["environment"]["RUN_AS"] == "haproxy"
    # Only root can become another user.
    user = "daemon" if os.geteuid() == 0 else getpass.getuser()
    with BalancedSite(tmp_path, "", {"RUN_AS": user}) as site:
        haproxy = psutil.Process(site.haproxy.popen.pid)
        wait_until(haproxy.net_connections, "HAProxy to listen")
        with http_get(site.url) as response:
            assert (response.status, haproxy.username()) == (503, user)


def test_a_worker_starts_though_a_strict_umask_has_closed_its_games_folder(tmp_path):
    (games := tmp_path / "games").mkdir(mode=0)
    # Root would read it whatever its mode.
    unprivileged = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (not os.geteuid())
    command = [*unprivileged, *PARLOUR, "worker", "--rules", games]
    with (
        RedisServer(tmp_path) as redis,
        Process(command, tmp_path, PARLOUR_REDIS_URL=redis.url) as worker,
    ):
        worker.expect(r"Worker \S+ is using")
    games.rmdir()
    assert "chmod -R a+rX" in worker.output


class RedisContainer(Process):
    """The service's own scripts and configuration, with a folder standing for the container."""

    def __init__(self, service, root, newline):
        self.root, self.port, self._newline = root, free_port(), newline
        mounts = compose.mounts(service)
        self._paths = re.compile(rf"(?<![\w./])(?={'|'.join(mounts)}|/usr/local/sbin)")
        for target, source in mounts.items():
            self._mount(Path(source), Path(f"{root}{target}"))
        # In the image this gives up root, and then does the same.
        entrypoint = root / "usr/local/sbin/docker-entrypoint.sh"
        entrypoint.parent.mkdir(parents=True, exist_ok=True)
        entrypoint.write_text('#!/bin/sh\nexec "$@" --bind 127.0.0.1\n')
        entrypoint.chmod(0o755)
        self.path = f"{entrypoint.parent}:{os.environ['PATH']}"
        super().__init__(map(self.inside, service["command"]), root, PATH=self.path)

    def start(self):
        super().start()
        self.expect("Ready to accept connections")

    def inside(self, text):
        text = text.replace("/usr/local/bin/redis-cli", f"{shutil.which('redis-cli')} -p 6379")
        text = text.replace("redis:6379", "127.0.0.1:6379").replace("6379", str(self.port))
        return self._paths.sub(str(self.root), text)

    def execute(self, command):
        return subprocess.run(command, env={"PATH": self.path}, capture_output=True, text=True)

    def _mount(self, source, target):
        if not source.is_absolute():
            target.mkdir()
        elif source.is_dir():
            for file in source.iterdir():
                self._mount(file, target / file.name)
        else:
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(self.inside(source.read_text()), newline=self._newline)
            target.chmod(0o600)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
async def test_redis_makes_a_password_that_the_site_and_redis_cli_both_find(
    services, tmp_path, newline
):
    check = services["redis"]["healthcheck"]["test"][1:]
    with RedisContainer(services["redis"], tmp_path, newline) as redis:
        assert redis.execute(check).returncode == 0
        url = redis.inside(services["worker"]["environment"]["PARLOUR_REDIS_URL"])
        async with store_at(url.partition("?")[0]) as stranger:
            with pytest.raises(StoreError, match="Authentication required"):
                await stranger.call("DBSIZE")
        async with store_at(url) as store:
            await store.call("SET", "move", "7D")
        password = (tmp_path / "secrets/redis-password").read_text()
        assert re.fullmatch("[0-9a-f]{48}", password)
        postgres = services["postgres"]["environment"]
        its_password = Path(redis.inside(postgres["POSTGRES_PASSWORD_FILE"])).read_text()
        assert re.fullmatch("[0-9a-f]{48}", its_password) and its_password != password
        for name in OURS:
            archive = locate(redis.inside(services[name]["environment"]["PARLOUR_DATABASE_URL"]))
            login = "postgresql://{POSTGRES_USER}@postgres:5432/{POSTGRES_DB}?".format(**postgres)
            assert (archive.dsn, archive.password) == (login, its_password)

        redis.kill()
        assert redis.execute(check).returncode != 0
        redis.start()
        assert redis.execute(["redis-cli", "GET", "move"]).stdout == "7D\n"
        assert (tmp_path / "secrets/redis-password").read_text() == password
