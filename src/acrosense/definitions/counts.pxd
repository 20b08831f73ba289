cimport cython

@cython.final
cdef class Counts:
    cdef bytes table
    cdef int buckets
    cdef int get(self, unsigned int key) noexcept

cdef unsigned int extend_key(unsigned int phrase, unsigned int word) noexcept
