"""The screens at a table: before, during and after a match."""
