"""Figures for Prometheus. They name no table and no player."""

from collections.abc import Awaitable, Callable, Iterator

from starlette.requests import Request
from starlette.responses import Response

from catchten.extras import needs_extra
from catchten.server.backend import Backend

with needs_extra("metrics"):
    import prometheus_client as prometheus
    from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
    from prometheus_client.registry import Collector


class _Figures(Collector):
    def __init__(self, backend: Backend) -> None:
        self._backend = backend

    def collect(self) -> Iterator[Metric]:
        backend = self._backend
        rooms, writer, cards = (
            backend.context.rooms.loaded,
            backend.store.writer,
            backend.pool.cards,
        )
        sockets = sum(len(room.listeners) for room in rooms.values())
        yield GaugeMetricFamily("catchten_tables", "Tables in memory", len(rooms))
        yield GaugeMetricFamily("catchten_sockets", "Open sockets", sockets)
        for name, about, count in (
            ("events", "Events stored", writer.events),
            ("commits", "Commits tried", writer.commits),
            ("commit_seconds", "Time spent in commits", writer.seconds),
            ("failed_commits", "Commits that the database failed", writer.failures),
            ("bot_cards", "Cards chosen by bots", cards.total()),
            (
                "cheaper_bot_cards",
                "Of those, by a cheaper bot than was asked for",
                cards["cheaper"],
            ),
        ):
            yield CounterMetricFamily(f"catchten_{name}", about, count)


def endpoint(backend: Backend) -> Callable[[Request], Awaitable[Response]]:
    registry = prometheus.CollectorRegistry()
    registry.register(_Figures(backend))
    prometheus.ProcessCollector(registry=registry)

    async def metrics(_: Request) -> Response:
        text = prometheus.generate_latest(registry)
        return Response(text, media_type=prometheus.CONTENT_TYPE_LATEST)

    return metrics
