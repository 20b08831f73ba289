"""How large and how deep an input may be. docs/tasks/read.md states the same figures."""

MB = 1 << 20

# Whatever is held whole: a file of one document, a JSON file, or one record of a streamed file.
DOCUMENT_BYTES = 256 * MB
# Past DOCUMENT_BYTES, a compressed file may be this many times its own size. Real text gives 3 to 15.
INFLATION = 200
# What a DOCX or spreadsheet may inflate to: this much at most, and past the smaller size by INFLATION.
PACKAGE_BYTES = 1024 * MB
SMALL_PACKAGE_BYTES = 32 * MB
XML_DEPTH = 256  # libxml2 holds to the same.
MARKDOWN_DEPTH = 40  # A list takes two levels.


def megabytes(size: int) -> str:
    return f"{size // MB} MB"
