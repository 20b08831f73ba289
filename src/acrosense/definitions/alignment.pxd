cimport cython
from acrosense.definitions.text cimport *
from acrosense.definitions.sites cimport Site
from acrosense.definitions.window cimport *

cdef enum:
    INITIAL, PART, RUN, SYLLABLE, INNER

@cython.final
cdef class Letters:
    cdef int size
    cdef int[32] codes, kinds, places
    cdef bint plural, repeated
    cdef unsigned int key
    cdef void read(self, Site site) noexcept
    cdef void add(self, int code, int place) noexcept
    cdef int most_repeats(self) noexcept
    cdef bint may_repeat(self) noexcept
    cdef void expand_digits(self, Window window) noexcept

@cython.final
cdef class Alignment:
    cdef Letters letters
    cdef Window window
    cdef int size, aligned, top, used, reordered, missing
    cdef int[256] first_with
    cdef int[32] next_with, worths, costs, scores, heads, places, words, manners
    cdef int[128] found_at
    cdef int[33] best, best_match
    cdef int[256] match_letter, match_place, match_word, match_manner, match_value, match_next
    cdef void align(self, int words, bint free_end) noexcept
    cdef void match_word_letters(self, int word) noexcept
    cdef inline bint may_match_inside(self, int word) noexcept
    cdef inline void add_match(self, int letter, int place, int word, int manner, int first_match) noexcept
    cdef void close_word(self, int word, int first_match, int cost) noexcept
    cdef int trace(self, int first, int last) noexcept
    cdef int place_out_of_order(self, int letter, int first, int last) noexcept
    cdef void put_out_of_order(self, int letter, int place, int word, int manner) noexcept
