from acrosense.definitions.text cimport *
from acrosense.definitions.sites cimport *
from acrosense.definitions.brackets cimport read_bracket

cdef int scan(Site site, Sink sink) except -1
