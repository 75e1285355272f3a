"""Sample text for the service's tests, and checks on its replies."""

import json

CLAIM = "Rents rose 40 percent since 2019."
CHAT = "Thank you."
CHECKED = "Rents in Eastfield have risen 40 percent since 2019."
TRANSCRIPT = f"MORENO: {CHAT} {CLAIM}\nOKAFOR: Good evening. We cut the deficit by 3 billion dollars last year.\n"


def claims(count):
    return [f"The city spent {number} million dollars on roads and schools last year." for number in range(count)]


def results(response):
    assert response.status_code == 200, response.text
    return response.json()["results"]


def lines(response):
    assert response.status_code == 200, response.text
    assert response.headers["content-type"] == "application/x-ndjson"
    return [json.loads(line) for line in response.text.splitlines()]


def refusal(response, status, code):
    """The message of an error reply, which must have the one shape."""
    assert response.status_code == status, response.text
    error = response.json()["error"]
    assert error == {"code": code, "message": error["message"], "request_id": response.headers["x-request-id"]}
    assert ("retry-after" in response.headers) == (status == 503)
    return error["message"]
