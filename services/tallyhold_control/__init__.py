"""What belongs to the whole world: its rules, keys, suspensions, clawbacks and audit trail, and its clock."""
