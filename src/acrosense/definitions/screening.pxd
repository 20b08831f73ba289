from acrosense.definitions.text cimport *
from acrosense.definitions.sites cimport *
from acrosense.definitions.counts cimport Counts

cdef bint is_loose(Site site) noexcept
cdef int least_score(Site site, int letters) noexcept
cdef bint may_end_here(Site site) noexcept
cdef bint may_start_here(Site site) noexcept
cdef bint is_common_word(Site site, unsigned int key, Counts counts) noexcept
cdef bint is_other_matter(Site site, int tail) noexcept
