"""The ZIP container of Word documents and spreadsheets, checked before a library inflates it."""

import io
import zipfile

from acrosense.errors import InputError
from acrosense.readers import limits
from acrosense.readers.source import Source


def checked_package(source: Source, data: bytes) -> zipfile.ZipFile:
    """The archive in `data`, whole and within the limits."""
    try:
        package = zipfile.ZipFile(io.BytesIO(data))
        size = sum(member.file_size for member in package.infolist())
        limit = min(limits.PACKAGE_BYTES, max(limits.SMALL_PACKAGE_BYTES, limits.INFLATION * len(data)))
        if size > limit:
            cause = f"it inflates to {limits.megabytes(size)}, past the limit of {limits.megabytes(limit)}"
            raise source.error(cause, remedy="split it, or save it as text or CSV")
        # This also proves the sizes: a member that is longer than it claims fails its checksum.
        damaged = package.testzip()
    except InputError:
        raise
    except Exception as error:  # zipfile passes on the errors of each codec, and a dozen built-in ones.
        raise source.error(f"the file is damaged or cut short ({error})", remedy="save it again") from error
    if damaged:
        raise source.error(f"its part {damaged} is damaged", remedy="save it again")
    return package
