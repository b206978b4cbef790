"""Items that are owned copy by copy (INS-1 to INS-4)."""
