"""Running the workbench."""

import secrets
from pathlib import Path

import uvicorn

from creek.knowledge_base import KnowledgeBase
from creek.web.app import application
from creek.web.guard import Guard
from creek.web.people import Person
from creek.web.workbench import Workbench


def serve(kb: KnowledgeBase | None, port: int, token: str | None) -> None:
    """Serve until Ctrl-C."""
    token = token or secrets.token_urlsafe(24)
    app = Guard(application(), Workbench(kb, Path.cwd()), {token: Person("owner", "edit")})
    print(f"http://127.0.0.1:{port}/?token={token}", flush=True)
    uvicorn.run(app, host="127.0.0.1", port=port, log_level="warning")
