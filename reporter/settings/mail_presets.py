"""What each provider lets an ordinary account send."""

# QQ and NetEase publish no figures, so these are cautious guesses.
_CAUTIOUS = {"port": 465, "security": "tls", "per_second": 0.2, "per_day": 100, "connections": 1}

PRESETS: dict[str, dict[str, object]] = {
    "gmail": {"host": "smtp.gmail.com", "per_second": 1, "per_day": 500, "connections": 1},
    "microsoft365": {
        "host": "smtp.office365.com",
        "per_second": 0.5,
        "per_day": 10_000,
        "connections": 1,
    },
    # The sandbox's limits. The host depends on the region.
    "ses": {"per_second": 1, "per_day": 200},
    "resend": {"host": "smtp.resend.com", "username": "resend", "per_second": 2, "connections": 1},
    # Postmark keeps newsletters off its transactional host.
    "postmark": {"host": "smtp-broadcasts.postmarkapp.com"},
    "qq": {"host": "smtp.qq.com", **_CAUTIOUS},
    "163": {"host": "smtp.163.com", **_CAUTIOUS},
}
