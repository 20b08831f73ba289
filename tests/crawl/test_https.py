import ssl
from contextlib import ExitStack, closing
from datetime import UTC, date, datetime, timedelta
from ipaddress import ip_address

import pytest

from acrosense.crawl import crawl

from .conftest import LoopbackPortal

pytest.importorskip("scrapy", reason="the crawler needs the extra 'crawl'")

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

DAY = date(2024, 3, 1)
LOOPBACK = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])


def issue(name, extension, issuer=None):
    """A new key and its certificate, signed by the key and certificate `issuer`, or else by itself."""
    key, subject = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string(f"CN={name}")
    signer, signed_by = (issuer[0], issuer[1].subject) if issuer else (key, subject)
    now, day = datetime.now(UTC), timedelta(days=1)
    builder = x509.CertificateBuilder(signed_by, subject, key.public_key(), 1, now - day, now + day)
    return key, builder.add_extension(extension, critical=False).sign(signer, SHA256())


def portal_with(key, certificate, file):
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    file.write_bytes(private + certificate.public_bytes(Encoding.PEM))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(file)
    return closing(LoopbackPortal(tls))


def test_only_a_host_with_a_trusted_certificate_in_its_own_name_is_crawled(tmp_path, monkeypatch):
    authority = issue("authority", x509.BasicConstraints(ca=True, path_length=0))
    (tmp_path / "authority.pem").write_bytes(authority[1].public_bytes(Encoding.PEM))
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    identities = [
        issue("trusted", LOOPBACK, authority),
        issue("self-signed", LOOPBACK),
        issue("misnamed", x509.SubjectAlternativeName([x509.DNSName("example.org")]), authority),
    ]
    with ExitStack() as stack:
        portals = [stack.enter_context(portal_with(*one, tmp_path / "portal.pem")) for one in identities]
        trusted, *others = portals
        trusted.index("/indeks/2024-03-01/1", [p.url + p.article("/read/10001", "Aman.") for p in portals])

        hosts = [other.host for other in others]
        report = crawl(trusted.pattern, DAY, DAY, tmp_path / "news", hosts=hosts, delay=0)

    assert report.saved == 1
    assert ["certificate is not trusted" in failure.cause for failure in report.failures] == [True, True]
    assert [other.requests for other in others] == [[], []]
