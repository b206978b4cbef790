"""What belongs to the whole world: the versions of its rules, and a sandbox's clock."""
