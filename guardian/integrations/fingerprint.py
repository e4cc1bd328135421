"""A short name for a secret address, which tells nothing of it."""


def fingerprint(secret: str) -> str:
    from hashlib import sha256  # 3 MB of OpenSSL, which only those with an address should pay

    return sha256(secret.encode(errors="replace")).hexdigest()[:16]
