from tallyhold_contracts.messages import Command, Model, Query


class Claim(Model):
    """It shares its name with a model of the rewards."""

    loan: int


class Pledge(Command[Claim]):
    """Leave an item, and borrow on it."""

    item: str


class GetTerms(Query[Claim]):
    """What a pledge would be lent."""
