"""A chat bot for a Tallyhold economy. `bot.py` knows no chat service; `terminal.py` stands in for one."""
