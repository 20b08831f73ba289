- id: acrosense-check
  name: acrosense check
  description: Report abbreviations that are undefined, defined late, twice or in conflict, or never used.
  entry: acrosense check
  language: python
  files: '(?i)\.(md|markdown|rst|tex|docx)$'
