from tests.support.web import web  # noqa: F401
