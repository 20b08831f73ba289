cimport cython

# The constants of characters.py and roles.py, for the compiler.
cdef enum:
    LOWER = 1, UPPER = 2, DIGIT = 4, MARK = 8, SPACE = 16, QUOTE = 32, OPEN = 64, CLOSE = 128
    BREAK = 256, JOINER = 512, LETTER = LOWER | UPPER, WORD = LETTER | DIGIT | MARK
    COPULA = 1, ALTERNATIVE = 2, NAMING = 3, EXPLICIT = 4, CUE = 7
    STOP = 8, LINK = 16, FILLER = 32, NEEDS_FILLER = 64, LABEL = 128, LEGAL_FORM = 256, NUMERAL_SHIFT = 9
    MARGIN = 16

cdef int[256] KINDS, SMALL

@cython.final
cdef class Vocabulary:
    cdef unsigned int[2048] keys
    cdef int[2048] roles
    cdef unsigned long long[256] masks
    cdef bint blends, has_legal_forms
    cdef int role(self, unsigned int key) noexcept

@cython.final
cdef class Text:
    cdef str source
    cdef bytes chars
    cdef int end, kinds
    cdef Vocabulary vocabulary
    cdef unsigned long long state
    cdef unsigned int key
    cdef int open(self, str source, Vocabulary vocabulary) except -1
    cdef int skip(self, int at, int kinds) noexcept
    cdef int skip_back(self, int at, int kinds) noexcept
    cdef int seek(self, int at, int limit, int kinds) noexcept
    cdef int seek_back(self, int at, int limit, int kinds) noexcept
    cdef int kinds_between(self, int start, int end) noexcept
    cdef int read_word(self, int end) noexcept
    cdef int role(self, int end) noexcept
    cdef int next_trigger(self, int at) noexcept
    cdef int vote(self, Vocabulary markers, int languages) noexcept
