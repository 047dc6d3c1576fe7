"""The HTTP status of each refusal."""

from catchten.rules import CatchTenError

_STATUS = {
    "no_table": 404,
    "no_code": 404,
    "no_page": 404,
    "no_challenge": 404,
    "no_club": 404,
    "no_evening": 404,
    "no_member": 404,
    "bad_request": 405,
    "unplayed_deal": 403,
    "sealed_deal": 403,
    "organisers_only": 403,
    "invitation_only": 403,
    "barred_from_club": 403,
    "old_club_link": 403,
    "foreign_origin": 403,
    "foreign_host": 403,
    "owner_only": 403,
    "not_your_table": 403,
    "no_watching": 403,
    "too_large": 413,
    "body_too_large": 413,
    "export_over_size": 413,
    "too_many": 429,
    "too_many_open": 429,
    "coach_busy": 503,
    "damaged": 409,
    "damaged_evening": 409,
    "damaged_challenge": 409,
    "failed": 500,
    "storage": 503,
}


def status_of(error: CatchTenError) -> int:
    return _STATUS.get(error.code, 400)
