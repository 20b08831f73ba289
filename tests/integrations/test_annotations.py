import io

from lxml import etree

from acrosense import Definition, Document
from acrosense.integrations.annotations import write_ab3p, write_bioc

TEXT = "Ünï\x0c<b> &\r\nin|out\nratio (IOR) rose."
FOUND = [
    (Document(TEXT, "a<1>"), [Definition("IOR", "in|out\nratio", 25, 28, 11, 23, 0.875)]),
    (Document(""), []),
]


def written(write):
    out = io.BytesIO()
    write(FOUND, out)
    return out.getvalue()


def test_bioc_locations_point_into_the_passage():
    document, _ = etree.fromstring(written(write_bioc)).findall("document")
    text, forms = document.findtext("passage/text"), {}
    for annotation in document.iter("annotation"):
        start, length = (int(annotation.find("location").get(name)) for name in ("offset", "length"))
        forms[annotation.get("id")] = text[start : start + length]
        assert annotation.findtext("text") == text[start : start + length]
    roles = {node.get("role"): forms[node.get("refid")] for node in document.iter("node")}
    assert roles == {"ShortForm": "IOR", "LongForm": "in|out\nratio"}
    assert document.findtext("id") == "a<1>"


def test_ab3p_lines_keep_three_fields_on_one_line():
    assert written(write_ab3p).decode() == "Ünï <b> & in|out ratio (IOR) rose.\n  IOR|in¦out ratio|0.875\n\n"
