"""DKIM signatures."""

from collections.abc import Callable

from reporter.delivery.mail.message import wire_address
from reporter.errors import DeliveryError
from reporter.settings import Smtp

# dkimpy's own list leaves out List-Unsubscribe-Post, without which one-click does not count.
_SIGNED = (
    b"from to reply-to subject date message-id mime-version content-type "
    b"list-id list-unsubscribe list-unsubscribe-post"
).split()


def signer(smtp: Smtp) -> Callable[[bytes], bytes]:
    """Puts a signature on a message, if `smtp.dkim` is set. The key is tried here and now."""
    if not smtp.dkim:
        return lambda message: message
    import dkim

    path, selector = smtp.dkim.key_file, smtp.dkim.selector.encode()
    domain = wire_address(smtp.sender_address).rpartition("@")[2].encode()
    try:
        key = path.read_bytes().replace(b"\r\n", b"\n")  # dkimpy finds no key in Windows lines.
    except OSError as error:
        raise DeliveryError(f"smtp.dkim.key_file: {path}: {error.strerror}.") from None

    def sign(message: bytes) -> bytes:
        relaxed = (b"relaxed", b"relaxed")
        signature: bytes = dkim.sign(
            message, selector, domain, key, canonicalize=relaxed, include_headers=_SIGNED
        )
        return signature + message

    try:
        sign(b"From: <key@check.invalid>\r\n\r\n")
    except (dkim.DKIMException, ValueError, IndexError):
        raise DeliveryError(
            f"smtp.dkim.key_file: {path} is not an RSA private key in PEM form without a "
            "passphrase. Make one with: openssl genrsa -out dkim.pem 2048"
        ) from None
    return sign
