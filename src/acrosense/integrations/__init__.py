"""acrosense inside other tools: a spaCy component, and definitions in their annotation formats."""
