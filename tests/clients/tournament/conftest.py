from tests.clients.bot.conftest import launch  # noqa: F401
