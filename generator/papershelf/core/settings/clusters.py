"""`clusters:`, the publisher's say in the computed clusters."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from papershelf.core.settings.blocks import Invalid


@dataclass(frozen=True)
class ClusterSettings:
    """A cluster is named by its computed label, or by the last part of its address."""

    rename: Mapping[str, str] = field(default_factory=dict)
    hide: tuple[str, ...] = ()
    enabled: bool = True

    def __post_init__(self) -> None:
        for name, label in self.rename.items():
            if label.strip() in ("", "None", "False"):
                raise Invalid(
                    f'rename gives "{name}" no label', "Write the new label, or list the cluster under `hide:`."
                )
