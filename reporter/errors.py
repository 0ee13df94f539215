"""Failures that a user can act on. Each message names what failed and holds no secret."""


class ReporterError(Exception):
    """Printed without a traceback."""

    exit_code = 1


class UsageError(ReporterError):
    """Bad settings, arguments or input files."""

    exit_code = 2


class EditError(UsageError):
    """What an editor asked for cannot be done. Their page says `editor.refused.REASON`."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


class SourceError(ReporterError):
    """A feed, API or page could not be read."""


class ModelError(ReporterError):
    """The model gave no usable answer."""


class StoreError(ReporterError):
    """The database or the data folder cannot be used."""


class DeliveryError(ReporterError):
    """A mail server or chat service cannot be used."""
