cimport cython
from acrosense.definitions.text cimport *

cdef int BLANK, HYPHEN, SLASH, GLUE, SUFFIX, QUOTES, BRACKETS, PAUSE, DOT, LINE, END
cdef int SMALL_WORD, CAPITALISED, CAPITALS, MIXED, NUMBER

@cython.final
cdef class Window:
    cdef Text text
    cdef int size, floor, cursor, depth, opened, closed, last_gap
    cdef int[32] starts, ends, roles, gaps, depths, shapes, initials
    cdef unsigned int[32] keys
    cdef bint complete
    cdef void open_before(self, int edge, int floor) noexcept
    cdef void open_after(self, int edge, int words, bint bracketed) noexcept
    cdef bint grow(self) noexcept
    cdef int read_gap(self, int start, int end) noexcept
    cdef int span_start(self, int word) noexcept
    cdef int span_end(self, int word) noexcept
    cdef int gap_after(self, int word) noexcept
