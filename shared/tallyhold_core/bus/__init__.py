"""How services reach each other: one interface over NATS and an in-process bus."""
