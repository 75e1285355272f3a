import pytest
import yaml
from support.monitoring import alerts, dashboard_queries
from support.pods import tool

pytestmark = pytest.mark.system

# One sample a minute for four hours. START+STEPxCOUNT is promtool's notation for a rising counter.
HEALTHY = {
    "up{pod='a'}": "1x240",
    "up{pod='b'}": "0x240",
    "checkworthy_requests_total{status='200'}": "0+1000x240",
    "checkworthy_requests_total{status='500'}": "0+1x240",
    "checkworthy_refusals_total{reason='overloaded'}": "0+5x240",
    "checkworthy_refusals_total{reason='unauthorized'}": "0+300x240",
    "checkworthy_queue_wait_seconds_bucket{queue='score',le='1.0'}": "0+1000x240",
    "checkworthy_queue_wait_seconds_bucket{queue='score',le='10.0'}": "0+1000x240",
    "checkworthy_queue_wait_seconds_bucket{queue='score',le='+Inf'}": "0+1000x240",
    "checkworthy_explainer_restarts_total{pod='a'}": "0x230 1x10",
    "checkworthy_score_bucket{model='default',le='0.5'}": "0+750x240",
    "checkworthy_score_count{model='default'}": "0+1000x240",
}
TROUBLE = {
    None: {},
    "CheckworthyDown": {"up{pod='a'}": "0x240"},
    "CheckworthyFailing": {"checkworthy_requests_total{status='500'}": "0+50x240"},
    "CheckworthyOverloaded": {"checkworthy_refusals_total{reason='overloaded'}": "0+200x240"},
    "CheckworthyScoringSlow": {"checkworthy_queue_wait_seconds_bucket{queue='score',le='1.0'}": "0+500x240"},
    "CheckworthyExplainerRestarting": {"checkworthy_explainer_restarts_total{pod='a'}": "0+1x240"},
    "CheckworthyScoreDrift": {"checkworthy_score_bucket{model='default',le='0.5'}": "0+750x160 120100+100x79"},
}


def promtool(tmp_path, command, **files):
    for name, content in files.items():
        (tmp_path / name).write_text(yaml.safe_dump(content))
    return tool("promtool", *command.split(), cwd=tmp_path)


def test_alerts_and_dashboard_are_valid_promql(tmp_path):
    panels = [{"record": f"panel:{number}", "expr": query} for number, query in enumerate(dashboard_queries())]
    rules = [*alerts(), *panels]
    printed = promtool(tmp_path, "check rules rules", rules={"groups": [{"name": "all", "rules": rules}]})
    assert f"{len(rules)} rules found" in printed


def test_each_alert_fires_on_its_own_trouble_and_on_nothing_else(tmp_path):
    assert {rule["alert"] for rule in alerts()} == set(TROUBLE) - {None}
    cases = [
        {
            "name": str(alert),
            "interval": "1m",
            "input_series": [
                {"series": name.replace("{", "{job='checkworthy',namespace='news',"), "values": values}
                for name, values in (HEALTHY | trouble).items()
            ],
            "promql_expr_test": [
                {
                    "expr": "count by (alertname) (ALERTS{alertstate='firing'})",
                    "eval_time": "4h",
                    "exp_samples": [{"labels": f"{{alertname='{alert}'}}", "value": 1}] if alert else [],
                }
            ],
        }
        for alert, trouble in TROUBLE.items()
    ]
    rules = {"groups": [{"name": "all", "rules": alerts()}]}
    tests = {"rule_files": ["rules"], "tests": cases}
    assert "SUCCESS" in promtool(tmp_path, "test rules tests", rules=rules, tests=tests)
