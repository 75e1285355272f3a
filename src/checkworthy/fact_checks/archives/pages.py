"""ClaimReview markup in a saved web page, as JSON-LD or as microdata. Nothing that the page links to is fetched."""

import json
from collections.abc import Iterator
from typing import Any
from urllib.parse import urljoin

import lxml.etree
import lxml.html

from checkworthy.fact_checks.archives.claim_review import claim_reviews
from checkworthy.fact_checks.archives.rows import Row

_VALUE_ATTRIBUTES = {"a": "href", "link": "href", "time": "datetime", "data": "value", "meter": "value"}


def page_rows(text: str) -> Iterator[Row]:
    """The page's address, title and article fill in what its markup leaves out."""
    try:
        page = lxml.html.document_fromstring(text.encode(), lxml.html.HTMLParser(encoding="utf-8"))
    except lxml.etree.ParserError:
        return
    documents = []
    for script in page.iter("script"):
        if "ld+json" in script.get("type", "").lower() and "ClaimReview" in (source := script.text or ""):
            try:  # A comment or a CDATA mark may stand around the JSON.
                documents.append(json.loads(f"[{source[source.index('{') : source.rindex('}') + 1]}]", strict=False))
            except (ValueError, RecursionError):
                yield Row(f"line {script.sourceline}", problem="Its ClaimReview is not valid JSON.")
    lxml.etree.strip_elements(page, "script", "style", with_tail=False)
    outermost = "//*[contains(@itemtype, '/ClaimReview')][not(ancestor::*[contains(@itemtype, '/ClaimReview')])]"
    reviews = list(claim_reviews(documents)) or list(claim_reviews([_item(scope) for scope in page.xpath(outermost)]))
    address = page.xpath("string(//link[@rel='canonical']/@href | //meta[@property='og:url']/@content)")
    shared = {"url": address}
    if len(reviews) == 1:  # With several, the title and the article are not about one claim.
        title = page.xpath("string(//meta[@property='og:title']/@content)") or page.xpath("string(//title)")
        shared |= {"title": title, "article": " ".join(part.text_content() for part in page.xpath("//article//p"))}
    for number, values in enumerate(reviews, 1):
        values = shared | {name: value for name, value in values.items() if value}
        if address and isinstance(values["url"], str) and values["url"].startswith(("/", "#")):
            values["url"] = joined(address, values["url"])
        yield Row(f"ClaimReview {number}", values)


def joined(base: str, link: str) -> str:
    """A link made absolute, or left as it is where either part is no address."""
    try:
        return urljoin(base, link)
    except ValueError:
        return link


def _item(scope: Any) -> dict[str, Any]:
    """A microdata item in the shape of JSON-LD, with the first value of each property."""
    item = {"@type": scope.get("itemtype")}
    waiting = list(reversed(scope))
    while waiting:
        element = waiting.pop()
        if not isinstance(element.tag, str):
            continue
        nested = "itemscope" in element.attrib
        for name in element.get("itemprop", "").split()[:4]:
            if name not in item:
                item[name] = _item(element) if nested else _value(element, name)
        if not nested:
            waiting.extend(reversed(element))
    return item


def _value(element: Any, name: str) -> str:
    attribute = _VALUE_ATTRIBUTES.get(element.tag, "content")
    given = element.get(attribute) if attribute != "href" or name == "url" else None
    return str(given or element.get("content") or element.text_content())
