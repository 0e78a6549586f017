"""A class: pupils pick a name and are paired up, and a teacher steers."""
