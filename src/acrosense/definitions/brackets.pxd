from acrosense.definitions.text cimport *
from acrosense.definitions.sites cimport *

cdef int read_bracket(Site site, Sink sink, int opener) except -1
