"""What editors do to an edition and a briefing."""
