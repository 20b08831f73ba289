from acrosense.definitions.text cimport *
from acrosense.definitions.sites cimport Site, Sink
from acrosense.definitions.patterns cimport scan
from acrosense.definitions.candidates cimport Candidates
from acrosense.definitions.counts cimport Counts
from acrosense.definitions.features cimport Features
from acrosense.definitions.forest cimport Contest, Forest
