"""Who the levels are at the table. Their faces are in `client/cards/faces.svg`."""

# A level's character comes first. The family takes the other seats of that level.
FAMILIES: dict[str, tuple[str, ...]] = {
    "beginner": ("Ada", "Alba", "Agnes", "Amelia", "Aurora", "Adele", "Alma"),
    "casual": ("Bruno", "Basil", "Boris", "Bruce", "Berto", "Blair", "Biagio"),
    "keen": ("Clara", "Cora", "Celia", "Carla", "Cinzia", "Chloe", "Camilla"),
    "skilled": ("Elsa", "Emma", "Eva", "Erica", "Edda", "Ester", "Elena"),
    "expert": ("Flora", "Fiona", "Frida", "Franca", "Freya", "Fabia", "Fulvia"),
    "veteran": ("Leo", "Luca", "Lewis", "Livio", "Logan", "Lino", "Lucio"),
    "master": ("Nora", "Nina", "Nadia", "Nella", "Norma", "Nives", "Noemi"),
    "random": ("Oscar", "Otto", "Omar", "Owen", "Olmo", "Orso", "Ottavio"),
}
# Deals to each blunder of six points or more, in pairs, from `benchmarks/ladder.py levels`.
DEALS_TO_A_BLUNDER = {
    "beginner": 9,
    "casual": 11,
    "keen": 13,
    "skilled": 18,
    "expert": 30,
    "veteran": 45,
    "master": 200,
}
NAMES = tuple(family[0] for family in FAMILIES.values())


def family_of(bot: str) -> tuple[str, ...]:
    """Return the names for a bot's seats. A bot that is no level goes by `random`'s."""
    return FAMILIES.get(bot.partition(":")[0], FAMILIES["random"])
