cimport cython
from acrosense.definitions.text cimport *

cdef enum:
    BRACKET, CUED, COLON, DASH, COMMA, QUOTED, SPACED
cdef enum:
    AT_BRACKET, AT_LINE, AT_SEMICOLON, AT_STOP, AT_COMMA, AT_OTHER, AT_WORD, AT_NUMBER, AT_YEAR, AT_IDENTIFIER

cdef class Sink

@cython.final
cdef class Site:
    cdef Text text
    cdef int pattern, cue, part, bracket, edge, start, end, uppers, lowers, digits, spaces, joiners
    cdef bint long_first, partial
    cdef unsigned long long letter_set
    cdef void begin(self, int pattern, int cue) noexcept
    cdef bint take(self, int start, int end) noexcept
    cdef bint take_token_before(self, int end) noexcept
    cdef bint take_token_after(self, int start) noexcept
    cdef int offer(self, Sink sink, int edge, bint long_first) except -1
    cdef bint is_acronym(self) noexcept
    cdef bint has_letter(self, int at) noexcept

cdef class Sink:
    cdef int consider(self, Site site) except? -1

cdef int follower(Text text, int at) noexcept
cdef int leader(Text text, int at) noexcept
cdef int edge_before(Text text, int at) noexcept
cdef int cue_strength(Text text, int end) noexcept
