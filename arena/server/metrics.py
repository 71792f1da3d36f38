"""What `/metrics` reports."""

from collections import Counter
from collections.abc import Callable, Iterator

from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector


class Metrics(Collector):
    """Plain integers, read only when scraped: the library's own counters take a lock each time."""

    def __init__(self, connections: Callable[[], int], rooms: Callable[[], int]) -> None:
        self.requests = 0
        self.games = 0
        self.failed_saves = 0
        self.refusals: Counter[str] = Counter()
        self.drops: Counter[str] = Counter()
        self._connections = connections
        self._rooms = rooms
        self._registry = CollectorRegistry()
        self._registry.register(self)
        ProcessCollector(registry=self._registry)

    def page(self) -> bytes:
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        yield GaugeMetricFamily("arena_connections", "Open WebSockets.", self._connections())
        yield GaugeMetricFamily("arena_rooms", "Rooms and solo games.", self._rooms())
        yield CounterMetricFamily("arena_requests", "Messages received.", self.requests)
        yield CounterMetricFamily("arena_games", "Races and solo games ended.", self.games)
        yield CounterMetricFamily("arena_failed_saves", "Writes that failed.", self.failed_saves)
        for name, text, label, counts in (
            ("arena_refusals", "Requests refused.", "code", self.refusals),
            ("arena_drops", "Connections ended by the server.", "reason", self.drops),
        ):
            family = CounterMetricFamily(name, text, labels=[label])
            for value, count in sorted(counts.items()):
                family.add_metric([value], count)
            yield family
