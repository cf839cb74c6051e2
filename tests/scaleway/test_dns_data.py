"""The normal form of names and data."""

import subprocess
import sys
from types import SimpleNamespace
from typing import get_args

import dns.rdata
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scaleway_components.arguments.dns import RecordType
from scaleway_components.plan.dns_data import normalised
from scaleway_components.plan.dns_names import Malformed, relative_name

ARGS = SimpleNamespace(zone="example.com")
HEX = "AB" * 32

NAMES = {
    "@": "",
    " ": "",
    "Example.COM.": "",
    "WWW": "www",
    "www.EXAMPLE.com": "www",
    "a.b.example.com.": "a.b",
    "myexample.com": "myexample.com",
    "*.Café": "*.xn--caf-dma",
    "_dmarc.straße": "_dmarc.xn--strae-oqa",
}
DATA = [
    ("A", " 192.0.2.7 ", "192.0.2.7"),
    ("AAAA", "2001:0DB8:0:0::0007", "2001:db8::7"),
    ("AAAA", "::FFFF:c000:207", "::ffff:192.0.2.7"),
    ("ALIAS", "LB.example.net", "lb.example.net."),
    ("CAA", "0  ISSUE letsencrypt.org", '0 issue "letsencrypt.org"'),
    ("CNAME", "@", "example.com."),
    ("CNAME", "www", "www.example.com."),
    ("CNAME", "bücher.example", "xn--bcher-kva.example."),
    ("DNAME", "example.net", "example.net."),
    ("DS", f"2371 13 2 {HEX[:32]} {HEX[32:]}", f"2371 13 2 {HEX.lower()}"),
    ("HINFO", "ARM Linux", '"ARM" "Linux"'),
    ("HTTPS", "1  . alpn=h2,h3", "1 . alpn=h2,h3"),
    ("LOC", "48 51 29 N  2 17 40 E 35m", "48 51 29 N 2 17 40 E 35m"),
    ("MX", "10 Mail", "mail.example.com."),
    ("MX", "0 .", "."),
    ("NAPTR", '10 0 "s" "SIP+D2U" "" _sip._udp.example.com', '10 0 "s" "SIP+D2U" "" _sip._udp.example.com.'),
    ("NS", "ns1.example.net", "ns1.example.net."),
    ("PTR", "host.example.net", "host.example.net."),
    ("RP", r"a\.b.example.com info", r"a\.b.example.com. info.example.com."),
    ("SRV", "010 5  5060 SIP", "10 5 5060 sip.example.com."),
    ("SSHFP", f"4 2 {HEX}", f"4 2 {HEX.lower()}"),
    ("SVCB", "0 Svc.example.net", "0 svc.example.net."),
    ("TLSA", f"3 1 1 {HEX}", f"3 1 1 {HEX.lower()}"),
    ("TXT", '"v=spf1 -all"', "v=spf1 -all"),
    ("TXT", r'"v=DKIM1\; " "p=AbC"', "v=DKIM1; p=AbC"),
    ("URI", "10 1 https://example.com/", '10 1 "https://example.com/"'),
]


def as_in_a_zone_file(kind, content):
    """What Scaleway serves: it adds the preference of an MX and the quotes of a TXT itself."""
    text = {"MX": f"{content.priority or 0} {content.data}", "TXT": f'"{content.data}"'}.get(kind, content.data)
    return dns.rdata.from_text("IN", "CNAME" if kind == "ALIAS" else kind, text)


@pytest.mark.parametrize(("written", "sent"), NAMES.items())
def test_a_name_is_relative_lower_case_ascii(written, sent):
    assert relative_name(written, ARGS) == sent


@pytest.mark.parametrize(("kind", "written", "sent"), DATA)
def test_data_has_one_form_which_dnspython_parses(kind, written, sent):
    content = normalised(kind, written, ARGS)
    assert content.data == normalised(kind, sent, ARGS).data == sent
    assert as_in_a_zone_file(kind, content).to_wire()  # Fails on a host that is not absolute.


def test_every_type_has_a_sample():
    assert {kind for kind, _, _ in DATA} == set(get_args(RecordType))


def test_a_long_text_is_neither_refused_nor_split():
    assert normalised("TXT", f'"{"k" * 700}"', ARGS).data == "k" * 700


PIECES = st.sampled_from([*' .@*"\\\n;()-_0179aZéß。', "example.com", ".example.com", "xn--", r"\034", '" "'])


@st.composite
def edited(draw, text):
    for _ in range(draw(st.integers(0, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(PIECES) + text[start + draw(st.integers(0, 2)) :]
    return text


@given(st.sampled_from(list(NAMES)).flatmap(edited))
@settings(max_examples=300)
def test_normalising_a_name_twice_equals_normalising_it_once(written):
    try:
        once = relative_name(written, ARGS)
    except Malformed:
        return
    assert relative_name(once, ARGS) == once


@given(st.sampled_from(DATA).flatmap(lambda row: st.tuples(st.just(row[0]), edited(row[1]))))
@settings(max_examples=1000)
def test_normalising_data_twice_equals_normalising_it_once(sample):
    kind, written = sample
    try:
        once = normalised(kind, written, ARGS)
    except Malformed:
        return
    assert normalised(kind, once.data, ARGS).data == once.data
    if kind != "TXT":
        assert as_in_a_zone_file(kind, once).to_wire()


def test_ordinary_records_load_neither_dnspython_nor_idna():
    samples = {"A": "192.0.2.1", "CNAME": "lb", "MX": "1 mx", "TXT": '"quoted"'}
    records = {kind: {"name": kind, "type": kind, "data": data} for kind, data in samples.items()}
    program = f"""
import sys, scaleway_components
assert scaleway_components.ScalewayDnsRecords.check({{"zone": "example.com", "records": {records}}}) == []
assert not {{"dns", "idna"}} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", program], check=True)
