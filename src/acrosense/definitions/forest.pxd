cimport cython
from acrosense.definitions.features cimport Features

@cython.final
cdef class Forest:
    cdef int size
    cdef unsigned char[16384] splits, thresholds
    cdef short[16384] leaves
    cdef int stage(self, int first, Features features, int number) noexcept

@cython.final
cdef class Contest:
    cdef int size
    cdef int[8] totals, runners
    cdef int run(self, Forest forest, Features features, int size) noexcept
    cdef double probability(self, int best) noexcept
