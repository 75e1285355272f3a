"""The PromQL in the monitoring overlay."""

import json

from support.pods import only, render

OVERLAY = "overlays/monitoring"


def alerts():
    return [rule for group in only(OVERLAY, "PrometheusRule")["spec"]["groups"] for rule in group["rules"]]


def dashboard_queries():
    (text,) = (
        each["data"]["checkworthy.json"] for each in render(OVERLAY) if "checkworthy.json" in each.get("data", {})
    )
    panels = json.loads(text)["panels"]
    return [target["expr"].replace("$__rate_interval", "1m") for panel in panels for target in panel["targets"]]
