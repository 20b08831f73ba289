cimport cython
from acrosense.definitions.text cimport *
from acrosense.definitions.sites cimport *
from acrosense.definitions.window cimport *
from acrosense.definitions.alignment cimport *
from acrosense.definitions.counts cimport *
from acrosense.definitions.candidates cimport Candidates

cdef enum:
    ZERO = 64

@cython.final
cdef class Features:
    cdef Candidates candidates
    cdef unsigned char[1024] values
    cdef int cursor, width
    cdef list names
    cdef void describe(self) noexcept
    cdef inline void put(self, str name, int value) noexcept
