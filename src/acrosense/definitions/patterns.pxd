from acrosense.definitions.text cimport *
from acrosense.definitions.sites cimport *

cdef int scan(Site site, Sink sink) except -1
