# cython: language_level=3, infer_types=True, auto_pickle=False, binding=False
# mypy: disable-error-code="valid-type, misc, no-any-return"
"""Looking up what the corpus knows of a word, a short form or a phrase."""

import cython


class Counts:
    """Two bytes of corpus statistics for each key, in the hash table that `counting` lays out."""

    def __init__(self, table: bytes) -> None:
        self.table, self.buckets = table, len(table) // 16

    def get(self, key: cython.uint) -> cython.int:
        """The first byte plus 256 times the second, or 0 for an unknown key."""
        table = self.table
        if self.buckets == 0:
            return 0
        bucket: cython.int = ((key >> 15) & (self.buckets - 1)) * 16
        fingerprint: cython.int = key & 0xFFFF
        for slot in range(bucket, bucket + 16, 4):
            if table[slot] | table[slot + 1] << 8 == fingerprint:
                return table[slot + 2] | table[slot + 3] << 8
        return 0


def extend_key(phrase: cython.uint, word: cython.uint) -> cython.uint:
    """The key of a short form with the words before it, taking in one more word."""
    key: cython.uint = ((phrase ^ phrase >> 13) * 0x1B873593 + word) & 0x7FFFFFFF
    return key ^ key >> 16
