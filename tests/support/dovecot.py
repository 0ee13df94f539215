"""Debian's Dovecot on loopback, with a throw-away certificate. Any user name has a mailbox."""

import os
import shutil
import socket
import ssl
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import pytest
import trustme
from imapclient import IMAPClient

PASSWORD = "open-sesame"
CONFIG = """
base_dir = {home}/run
state_dir = {home}/state
log_path = {home}/log
protocols = imap
listen = 127.0.0.1
ssl = required
auth_failure_delay = 0
service anvil {{
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  inet_listener imap {{
    port = {plain}
  }}
  inet_listener imaps {{
    port = {tls}
  }}
}}
"""
BY_VERSION = {
    "2.3": """
ssl_cert = <{home}/server.pem
ssl_key = <{home}/server.pem
mail_location = maildir:{home}/mail/%u
passdb {{
  driver = static
  args = password={password} nodelay=y
}}
userdb {{
  driver = static
  args = uid=nobody gid=nogroup
}}
""",
    "2.4": """dovecot_config_version = 2.4.0
dovecot_storage_version = 2.4.0
ssl_server_cert_file = {home}/server.pem
ssl_server_key_file = {home}/server.pem
mail_driver = maildir
mail_path = {home}/mail/%{{user}}
mail_uid = nobody
mail_gid = nogroup
passdb static {{
  password = {password}
}}
""",
}


@dataclass
class Dovecot:
    tls: int
    plain: int
    ca_file: Path

    @contextmanager
    def client(self, user):
        context = ssl.create_default_context(cafile=self.ca_file)
        with IMAPClient("127.0.0.1", self.tls, ssl_context=context, timeout=30) as client:
            client.login(user, PASSWORD)
            yield client


@pytest.fixture(scope="module")
def dovecot():
    program = shutil.which("dovecot", path="/usr/sbin")
    if not (program and Path("/usr/lib/dovecot/imap").exists() and os.geteuid() == 0):
        give_up = pytest.fail if os.environ.get("TEST_NEEDS_DOVECOT") else pytest.skip
        give_up("needs root and Debian's dovecot-imapd")
    # Not under pytest's folder, which the users that Dovecot becomes cannot enter.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        home, authority = Path(folder), trustme.CA()
        home.chmod(0o755)
        (home / "mail").mkdir()
        shutil.chown(home / "mail", "nobody")
        authority.cert_pem.write_to_path(home / "ca.pem")
        certificate = authority.issue_cert("127.0.0.1")
        certificate.private_key_and_cert_chain_pem.write_to_path(home / "server.pem")
        with (
            socket.create_server(("127.0.0.1", 0)) as a,
            socket.create_server(("127.0.0.1", 0)) as b,
        ):
            tls, plain = a.getsockname()[1], b.getsockname()[1]
        version = subprocess.check_output([program, "--version"], text=True)[:3]
        config = BY_VERSION[version] + CONFIG
        (home / "conf").write_text(
            config.format(home=home, tls=tls, plain=plain, password=PASSWORD)
        )
        with subprocess.Popen([program, "-F", "-c", home / "conf"]) as server:
            try:
                for _ in range(500):
                    with suppress(OSError), socket.create_connection(("127.0.0.1", tls)):
                        break
                    assert server.poll() is None, "Dovecot did not start"
                    time.sleep(0.02)
                yield Dovecot(tls, plain, home / "ca.pem")
            finally:
                server.terminate()
