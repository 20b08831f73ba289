from acrosense.definitions.text cimport *
from acrosense.definitions.sites cimport *
from acrosense.definitions.window cimport *
from acrosense.definitions.alignment cimport *
from acrosense.definitions.patterns cimport scan
from acrosense.definitions.counts cimport *
from acrosense.definitions.candidates cimport Candidates
from acrosense.definitions.features cimport ZERO, Features
