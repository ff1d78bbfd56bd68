import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from pybridge.site import build_site

#: The only system fonts that the browser gets. None has a table for mathematics.
FONTS = """<fontconfig><dir>/usr/share/fonts/truetype/dejavu</dir><cachedir>{cache}</cachedir>
<selectfont><rejectfont><glob>*Math*</glob></rejectfont></selectfont></fontconfig>"""


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    built = build_site(tmp_path_factory.mktemp("site"))
    assert built.unproved == ()
    return built.index.parent


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    program = shutil.which("chromium") or shutil.which("google-chrome")
    if not program:
        pytest.skip("needs chromium")
    fonts = tmp_path_factory.mktemp("fonts") / "fonts.conf"
    fonts.write_text(FONTS.format(cache=fonts.parent))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program,
            args=["--disable-gpu", "--disable-quic", "--disable-background-networking"],
            env=os.environ | {"FONTCONFIG_FILE": str(fonts)},
        )


@pytest.fixture
def page(browser):
    """Fails the test on any console error, failed request or request that is not for a file."""
    context = browser.new_context(offline=True, permissions=["clipboard-read", "clipboard-write"])
    page, faults = context.new_page(), []
    page.on("console", lambda message: message.type in ("error", "warning") and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("requestfailed", lambda request: faults.append(request.url))
    page.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))
    yield page
    context.close()
    assert faults == []
