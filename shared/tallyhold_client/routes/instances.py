"""Items that are owned copy by copy. A transfer moves them."""

from typing import Any

from tallyhold_client.calls import Call, get, patch
from tallyhold_client.methods import Section, answered, paged
from tallyhold_client.wires import W
from tallyhold_contracts import instances
from tallyhold_contracts.instances import Instance
from tallyhold_contracts.messages import Page


class Instances(Section[W]):
    @paged
    def mine(self, *, item: str | None = None, limit: int | None = None) -> Call[Page[Instance]]:
        """The player's copies, by item and serial, with those that are worn or in escrow."""
        return get("/v1/me/instances", instances.ListOwnInstances, item=item, limit=limit)

    @paged
    def of(self, account: str, *, item: str | None = None, limit: int | None = None) -> Call[Page[Instance]]:
        """An account's copies, by item and serial."""
        path = "/v1/accounts/{account}/instances"
        return get(path, instances.ListInstances, account=account, item=item, limit=limit)

    @answered
    def get(self, id: str) -> Call[Instance]:
        """One copy, wherever it is."""
        return get("/v1/instances/{id}", instances.GetInstance, id=id)

    @paged
    def history(self, id: str, *, limit: int | None = None) -> Call[Page[instances.InstanceChange]]:
        """Every owner and change of a copy, newest first."""
        return get("/v1/instances/{id}/history", instances.GetInstanceHistory, id=id, limit=limit)

    @answered
    def change(
        self, id: str, properties: dict[str, Any], *, if_version: int | None = None, key: str | None = None
    ) -> Call[Instance]:
        """Replace these properties, and remove those given as None."""
        fields = {"id": id, "properties": properties, "if_version": if_version}
        return patch("/v1/instances/{id}", instances.ChangeInstance, key, **fields)
