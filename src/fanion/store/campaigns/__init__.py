"""Opening a campaign, the one write path, and the journal with its indexes."""
