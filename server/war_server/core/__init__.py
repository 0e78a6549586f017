"""All that the server decides, with no I/O: `Hall` takes inputs and the time, and gives back effects."""
