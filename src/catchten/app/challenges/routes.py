"""The routes and pages of challenges and of each day's deals."""

from catchten.app.challenges import attempts, daily, making, standings
from catchten.app.challenges.store import ChallengeContext
from catchten.app.core.browser import Browser
from catchten.app.core.caller import Caller
from catchten.app.core.pool import Priority
from catchten.app.core.replies import Found, Link, Page, Redirect
from catchten.app.core.routes import Limit, Route
from catchten.locale import Language
from catchten.tables.kinds.challenge import opponent_in


async def todays_page(context: ChallengeContext) -> Redirect:
    return Redirect(f"c/{await daily.today(context)}")


async def challenge_page(
    context: ChallengeContext, caller: Caller, challenge_id: str
) -> Page | Redirect:
    """Show a challenge. Chat apps fetch this too, so it deals nothing and opens no table."""
    if opponent_in(challenge_id):
        return Redirect("../path")
    if day := daily.day_of(challenge_id):
        calendar = await daily.calendar(context, caller)
        if day not in (days := daily.open_days(context, calendar.today)):
            await attempts.find(context, challenge_id)
        return Page("challenges/daily", id=challenge_id, day=day, calendar=calendar, days=days)
    found = await attempts.find(context, challenge_id)
    sender, maker = await attempts.senders_name(context, found), Language(found.language or "en")
    return Page(
        "challenges/challenge", id=challenge_id, challenge=found, sender=sender, maker=maker
    )


async def todays_deals(context: ChallengeContext) -> Found:
    """Find today's deals, whose id is the day, such as 2026-12-25."""
    return {"id": (await daily.find_or_deal(context, str(await daily.today(context)))).id}


async def challenge_link(browser: Browser, challenge: daily.ThisChallenge) -> Link:
    return browser.link(f"c/{challenge.id}")


ROUTES = [
    Route("GET /today", todays_page),
    Route("GET /c/{challenge_id}", challenge_page),
    Route("POST /api/challenges", making.of_new_deals, 201, Limit.CREATES, Priority.REVIEW),
    Route("POST /api/tables/{table_id}/challenge", making.of_game, 201, Limit.CREATES),
    Route("GET /api/challenges/daily", todays_deals),
    Route("GET /api/challenges/{challenge_id}", standings.comparison),
    Route("POST /api/challenges/{challenge_id}/tables", daily.enter, 201, Limit.CREATES),
    Route("GET /api/challenges/{challenge_id}/link", challenge_link),
]
