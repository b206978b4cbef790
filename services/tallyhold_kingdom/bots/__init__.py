"""The bot ruler, for the demo and for balancing. It plays in real time, and so is in no crowd."""
