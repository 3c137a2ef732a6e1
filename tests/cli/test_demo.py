import os
import subprocess
from urllib.request import ProxyHandler, build_opener

from tests.support.process import CHEATDICE


def test_the_demo_serves_its_page_with_no_token_and_leaves_no_database(tmp_path):
    settings = {"PATH": os.environ["PATH"], "TMPDIR": str(tmp_path), "DATABASE_PATH": "real.db"}
    command = [CHEATDICE, "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=settings, cwd=tmp_path) as demo:
        try:
            url = demo.stdout.readline().decode().split()[-1]
            assert url.startswith(("http://127.0.0.1:", "http://localhost:"))
            with build_opener(ProxyHandler({})).open(url) as served:
                assert b"<html" in served.read()
            assert len(list(tmp_path.glob("*/demo.db"))) == 1
        finally:
            demo.terminate()
    assert (demo.returncode, list(tmp_path.iterdir())) == (0, [])
