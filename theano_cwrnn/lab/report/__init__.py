"""What reproduces: verdicts, tables and figures, from the committed results alone."""
