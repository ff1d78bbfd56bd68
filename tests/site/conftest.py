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


#: Each browser's programs, and how to start it. Playwright drives a stock Firefox over WebDriver BiDi.
BROWSERS = {
    "chromium": (
        ("chromium", "google-chrome"),
        {"args": ["--disable-gpu", "--disable-quic", "--disable-background-networking"]},
    ),
    "firefox": (("firefox-esr", "firefox"), {"channel": "moz-firefox"}),
}


@pytest.fixture(scope="module", params=BROWSERS)
def browser(request, tmp_path_factory):
    names, options = BROWSERS[request.param]
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        pytest.skip(f"needs {request.param}")
    fonts = tmp_path_factory.mktemp("fonts") / "fonts.conf"
    fonts.write_text(FONTS.format(cache=fonts.parent))
    environment = os.environ | {"FONTCONFIG_FILE": str(fonts)}
    with sync_playwright() as playwright:
        launched = getattr(playwright, request.param).launch(
            executable_path=program, env=environment, **options
        )
        yield launched
        launched.close()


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
