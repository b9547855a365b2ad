"""Putting the live table together, and running it in a thread of its own."""

import asyncio
from collections.abc import Collection
from pathlib import Path
from threading import Thread
from typing import get_args

import uvicorn
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from darksign.app.errors import ASK_THE_DM, Forbidden
from darksign.app.unit_of_work import Tools
from darksign.domain.errors import DarksignError
from darksign.domain.viewer import DM, Role, Viewer
from darksign.replay.entry import FIRST_ENTRY
from darksign.replay.history import Report
from darksign.web import addresses, assets, dm_routes, guards, routes
from darksign.web.campaign import ServedCampaign, Wording
from darksign.web.links import Links
from darksign.web.routes import Handler, Site
from darksign.web.seats import Seat, seats_at

STOPPING_SECONDS = 2

# A new route is the DM's alone unless it is put in the first of these.
FOR_EVERY_LINK: dict[str, Handler] = {
    "GET ": routes.page,
    "GET /status": routes.status,
    "GET /events": routes.events,
    "POST /play": routes.play,
    "GET /menu": routes.menu,
    "GET /notes": routes.notes,
    "GET /completions": routes.completions,
}
FOR_THE_DM: dict[str, Handler] = {
    "GET /past": dm_routes.past,
    "GET /ledger": dm_routes.ledger,
    "GET /seats": dm_routes.seats,
    "GET /export": dm_routes.export,
    "POST /revoke": dm_routes.revoke,
    "POST /lock": dm_routes.lock,
}


class LiveTable:
    """It listens from the moment that it is made, and answers from `start` until `close`."""

    def __init__(
        self, path: Path, tools: Tools, wording: Wording, report: Report, port: int, is_on_lan: bool
    ) -> None:
        self.hosts = addresses.hosts_for(is_on_lan)
        self._listener = addresses.listen(addresses.address_to_bind(is_on_lan), port)
        campaign = ServedCampaign(path.absolute(), tools, wording, report)
        first = campaign.ask_and_wait(DM, lambda work: work.history.entry(FIRST_ENTRY))
        origin = f"http://{self.hosts[0]}:{self._listener.getsockname()[1]}"
        self._site = Site(campaign, Links(campaign.path, first.checksum), origin)
        config = uvicorn.Config(
            _application(self._site, self.hosts),
            # Every path holds a secret, so uvicorn logs nothing.
            access_log=False,
            log_config=None,
            log_level="critical",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=guards.MOST_CONNECTIONS,
            timeout_graceful_shutdown=STOPPING_SECONDS,
        )
        self._server = uvicorn.Server(config)
        self._thread = Thread(target=lambda: asyncio.run(self._serve()), daemon=True)

    def seats(self) -> list[Seat]:
        site = self._site
        return site.campaign.ask_and_wait(DM, lambda work: seats_at(work, site.links, site.origin))

    def revoke(self, viewer: Viewer) -> None:
        self._site.campaign.ask_and_wait(DM, lambda work: self._site.links.revoke(viewer))

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._server.should_exit = True
        self._site.campaign.stopping.set()
        if self._thread.is_alive():
            self._thread.join()
        self._listener.close()
        self._site.campaign.close()

    async def _serve(self) -> None:
        async def end_the_streams() -> None:
            while not self._server.should_exit:
                await asyncio.sleep(0.1)
            self._site.feeds.close()

        await asyncio.gather(self._server.serve([self._listener]), end_the_streams())


def _application(site: Site, hosts: Collection[str]) -> ASGIApp:
    served = [route for role in get_args(Role) for route in _assets(role)]
    for request, handler in (FOR_EVERY_LINK | FOR_THE_DM).items():
        served.append(_route(site, request, handler))
    return guards.SameSite(Starlette(routes=served), hosts)


def _assets(role: Role) -> list[Route]:
    script = Response(assets.script_for(role), media_type="text/javascript")
    style = Response(assets.style_for(role), media_type="text/css")
    return [Route(f"/assets/{role}.js", script), Route(f"/assets/{role}.css", style)]


def _route(site: Site, request_line: str, handler: Handler) -> Route:
    method, path = request_line.split(" ")

    async def answer(request: Request) -> Response:
        try:
            viewer = site.admit(request)
            if not (viewer.is_dm or request_line in FOR_EVERY_LINK):
                raise Forbidden("That is the DM's alone.", ASK_THE_DM)
            return await handler(site, viewer, request)
        except DarksignError as error:
            if isinstance(error, guards.NoSuchLink) and handler is routes.page:
                return PlainTextResponse(f"{error.reason} {error.hint}", 404)
            return guards.refusal(error)
        except ClientDisconnect:
            return Response(status_code=400)
        except Exception as fault:  # Its words could name a secret, so only the diagnostics do.
            site.campaign.report("fault", line=repr(fault))
            hint = "The log shows whether it was saved. `darksign -v serve` prints the details."
            return guards.as_json({"error": "darksign met a fault of its own.", "hint": hint}, 500)

    return Route(f"/{{secret}}{path}", answer, methods=[method])
