"""What `/metrics` reports."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector


class Metrics(Collector):
    """The server's counters. They are plain integers, since the library's own take a lock."""

    def __init__(self, gauges: Callable[[], Iterable[tuple[str, str, int]]]) -> None:
        """At each scrape, `gauges` yields each gauge's name, description and value."""
        self.requests = 0
        self.games = 0
        self.loads = 0
        self.failed_saves = 0
        self.refusals: Counter[str] = Counter()
        self.drops: Counter[str] = Counter()
        self._gauges = gauges
        self._registry = CollectorRegistry()
        self._registry.register(self)
        ProcessCollector(registry=self._registry)

    def page(self) -> bytes:
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        yield from (GaugeMetricFamily(*gauge) for gauge in self._gauges())
        yield CounterMetricFamily("arena_requests", "Messages received.", self.requests)
        yield CounterMetricFamily("arena_games", "Races and solo games ended.", self.games)
        yield CounterMetricFamily("arena_room_loads", "Saved rooms loaded.", self.loads)
        yield CounterMetricFamily("arena_failed_saves", "Writes that failed.", self.failed_saves)
        for name, text, label, counts in (
            ("arena_refusals", "Requests refused.", "code", self.refusals),
            ("arena_drops", "Connections ended by the server.", "reason", self.drops),
        ):
            family = CounterMetricFamily(name, text, labels=[label])
            for value, count in sorted(counts.items()):
                family.add_metric([value], count)
            yield family
