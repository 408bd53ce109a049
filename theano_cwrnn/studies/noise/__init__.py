"""How taggers stand hesitations, slips and a speech recogniser's errors (§6.2)."""
