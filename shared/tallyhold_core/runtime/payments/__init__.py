"""Payments: each is a saga between a service and the ledger, and survives any crash."""
