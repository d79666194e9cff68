"""Pure decisions: from what was gathered to what should be written."""
