"""Language packs: one folder of data files a language, named by its ISO 639-1 code."""

from acrosense.languages.packs import UNDETERMINED, Pack, codes, data_path, pack

__all__ = ["UNDETERMINED", "Pack", "codes", "data_path", "pack"]
