from abc import ABC, abstractmethod
from typing import Dict, List, Optional


class Enemy(ABC):
    names: List[str] = []

    @abstractmethod
    def act(self, places: Dict[str, Optional[int]], more: list[int] | None = None) -> None: ...


class Slime(Enemy):
    def act(self, places, more=None):
        print("wobble")


Slime().act({})
Enemy()
