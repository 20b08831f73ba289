cimport cython

cdef int LOWER, UPPER, DIGIT, MARK, SPACE, QUOTE, OPEN, CLOSE, BREAK, JOINER, LETTER, WORD
cdef int COPULA, ALTERNATIVE, NAMING, EXPLICIT, CUE, STOP, LINK, FILLER, NEEDS_FILLER, NUMERAL_SHIFT
cdef int[256] KINDS, SMALL

@cython.final
cdef class Vocabulary:
    cdef unsigned int[2048] keys
    cdef int[2048] roles
    cdef unsigned long long[256] masks
    cdef bint blends
    cdef int role(self, unsigned int key) noexcept

@cython.final
cdef class Text:
    cdef str source
    cdef int size, kinds
    cdef Vocabulary vocabulary
    cdef unsigned long long state
    cdef unsigned int key
    cdef unsigned char[1024] codes
    cdef void open(self, str source, Vocabulary vocabulary) noexcept
    cdef int code(self, int at) noexcept
    cdef Py_UCS4 char(self, int at) noexcept
    cdef int kind(self, int at) noexcept
    cdef int skip(self, int at, int kinds) noexcept
    cdef int skip_back(self, int at, int kinds) noexcept
    cdef int seek(self, int at, int limit, int kinds) noexcept
    cdef int seek_back(self, int at, int limit, int kinds) noexcept
    cdef int read_word(self, int end) noexcept
    cdef int role(self, int end) noexcept
    cdef int next_trigger(self, int at) noexcept
    cdef int vote(self, Vocabulary markers, int languages) noexcept
