import shutil
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager

import httpx
import pytest
import trustme

from reporter.delivery.enqueue import owe_edition
from reporter.delivery.sending import send_owed
from reporter.service.metrics import health_routes
from tests.support.editions import edition
from tests.support.site import serving
from tests.support.smtp import MailServer

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
CONFIG = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
  access_log off;
  client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
  uwsgi_temp_path temp; scgi_temp_path temp;
  server {{
    listen 127.0.0.1:{port} ssl;
    ssl_certificate site.pem; ssl_certificate_key site.pem;
    location /daily/ {{
      proxy_pass {upstream};
      proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
    }}
    location /metrics {{ proxy_pass {upstream}; }}
  }}
}}
"""


@contextmanager
def nginx(folder, upstream):
    """Its address, and a client that checks its certificate."""
    authority, trust = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    authority.configure_trust(trust)
    certificate = authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem
    certificate.write_to_path(folder / "site.pem")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (folder / "nginx.conf").write_text(CONFIG.format(port=port, upstream=upstream))
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while not (folder / "nginx.pid").exists():  # It is written once the port is bound.
                assert process.poll() is None
                time.sleep(0.02)
            with httpx.Client(verify=trust, timeout=60) as client:
                yield f"https://127.0.0.1:{port}/daily", client
        finally:
            process.kill()


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
@pytest.mark.parametrize("slash", ["", "/"], ids=["path passed on", "path stripped"])
def test_one_click_unsubscribes_over_https(site, tmp_path, slash):
    with nginx(tmp_path, site.origin + slash) as (url, provider), MailServer() as server:
        site.configure(smtp=server.settings(), public_url=url, trusted_proxies="127.0.0.1")
        site.add("ana@example.com")
        row = site.publish(edition())
        with site.db.write() as connection:
            owe_edition(connection, site.settings, row)
        send_owed(site.db, site.settings, patience=0)
        headers = server.received[0].message
        link = headers["List-Unsubscribe"].strip("<> ")
        assert link.startswith(url)
        assert (provider.get(link).status_code, site.states()) == (200, ["active"])
        answer = provider.post(link, data=dict([headers["List-Unsubscribe-Post"].split("=")]))
    assert (answer.status_code, site.states()) == (200, ["unsubscribed"])


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
def test_the_metrics_stay_behind_a_proxy_that_adds_no_header(db, tmp_path):
    with (
        serving(db, routes=health_routes(list, list)) as site,
        nginx(tmp_path, site.origin) as (url, visitor),
    ):
        assert site.client.get("/metrics").status_code == 200
        assert visitor.get(url.replace("/daily", "/metrics")).status_code == 404
