from tests.web.conftest import browser_of  # noqa: F401
