"""One HTML page of verdicts, tables and figures, from the chapters that it is given."""
