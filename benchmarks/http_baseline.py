"""A plain BentoML service around the baseline pipeline, for http_throughput to compare with."""

import bentoml

from benchmarks.common import baseline_pipeline


@bentoml.service(traffic={"timeout": 300}, http={"host": "127.0.0.1"})
class Baseline:
    def __init__(self) -> None:
        self.pipeline = baseline_pipeline()
        self.pipeline(["A first call, to warm up."])

    @bentoml.api(route="/v1/score")
    def score(self, texts: list[str]) -> list[dict]:
        return self.pipeline(texts)
