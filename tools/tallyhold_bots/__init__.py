"""Bot players, which play through the public client."""
