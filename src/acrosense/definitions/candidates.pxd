cimport cython
from acrosense.definitions.text cimport *
from acrosense.definitions.sites cimport *
from acrosense.definitions.window cimport *
from acrosense.definitions.alignment cimport *
from acrosense.definitions.counts cimport *
from acrosense.definitions.screening cimport *

@cython.final
cdef class Candidates:
    cdef Site site
    cdef Window window
    cdef Letters letters
    cdef Alignment alignment
    cdef Counts counts
    cdef int size, tail, entry_end, best_score, counted, short_counts
    cdef bint in_list
    cdef int[8] firsts, lasts, starts, ends, merits
    cdef int[33] phrases
    cdef bint open(self) noexcept
    cdef int plain_start(self) noexcept
    cdef int initialism_from(self) noexcept
    cdef int attested_from(self) noexcept
    cdef bint is_keyword(self) noexcept
    cdef void add_trimmed(self) noexcept
    cdef int least_length(self) noexcept
    cdef bint has_first_initial(self, int words) noexcept
    cdef void gather(self) noexcept
    cdef void gather_before(self) noexcept
    cdef void gather_after(self) noexcept
    cdef void add(self, int first, int last, int start, int end, int merit) noexcept
    cdef void count_phrases(self, int last) noexcept
    cdef int most_words(self) noexcept
