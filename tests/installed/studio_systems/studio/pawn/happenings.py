from tallyhold_contracts.messages import Event


class Pledged(Event):
    player: str
    item: str
