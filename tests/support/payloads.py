"""The least JSON that discord.py takes for a user, a member, a channel and a server."""

EPOCH = "2026-01-01T00:00:00+00:00"


def user(member_id):
    return {
        "id": str(member_id),
        "username": f"user{member_id}",
        "discriminator": "0",
        "avatar": None,
    }


def member(member_id):
    return {"user": user(member_id), "roles": [], "flags": 0, "joined_at": EPOCH}


def channel(channel_id):
    return {"id": str(channel_id), "type": 0, "name": "dice", "position": 0}


def guild(server):
    """A modest server: ten channels and five roles, which discord.py keeps in memory."""
    return {
        "id": str(server),
        "name": "Server",
        "unavailable": False,
        "member_count": 100,
        "channels": [channel(server + number) for number in range(1, 11)],
        "roles": [{"id": str(server + number), "name": "role"} for number in range(5)],
    }
