"""Subscriptions: what a writer takes from other logs, and what it owes the audit trail."""
