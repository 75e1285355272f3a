"""The review page's files. They are read at start, so no request opens one."""

from pathlib import Path

from fastapi import APIRouter, Response

from checkworthy.serving.problems import Problem

PAGE = Path(__file__).parents[1] / "page"
PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data:; "
    "media-src blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_FILES = {file.relative_to(PAGE).as_posix(): file.read_bytes() for file in PAGE.rglob("*") if file.suffix in _TYPES}

router = APIRouter(include_in_schema=False)


@router.api_route("/", methods=["GET", "HEAD"])
async def index() -> Response:
    """Stands in front of BentoML's own first page, which loads a tracker."""
    return await page_file("index.html")


@router.api_route("/page/{name:path}", methods=["GET", "HEAD"])
async def page_file(name: str) -> Response:
    """One of the page's files."""
    if name not in _FILES:
        raise Problem("not_found", "The page has no such file.")
    headers = {"content-security-policy": PAGE_POLICY, "referrer-policy": "no-referrer"}
    return Response(_FILES[name], headers=headers, media_type=_TYPES[Path(name).suffix])
