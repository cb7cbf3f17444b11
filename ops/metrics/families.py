from collections.abc import Mapping

from prometheus_client import Metric
from prometheus_client.core import GaugeMetricFamily


def gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"tidechat_{name}", meaning, value)


def gauges(name: str, meaning: str, label: str, values: Mapping[str, float]) -> Metric:
    family = GaugeMetricFamily(f"tidechat_{name}", meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
