cimport cython
from acrosense.definitions.text cimport *

cdef enum:
    BLANK = 1, HYPHEN = 2, SLASH = 4, GLUE = 8, SUFFIX = 16, QUOTES = 32, BRACKETS = 64, PAUSE = 128
    DOT = 256, LINE = 512, END = 1024
cdef enum:
    SMALL_WORD, CAPITALISED, CAPITALS, MIXED, NUMBER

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
    cdef bint holds(self, int word, int start, int end) noexcept
    cdef int gap_after(self, int word) noexcept
