"""The short fight that any way of running the bot must be able to play."""

GM, ANN = 11, 12


def fields(card):
    return {field["name"]: field["value"] for field in card.get("fields", ())}


async def seat(discord):
    await discord.slash(GM, "campaign start", name="The Docks")
    ochodan = "Name: Ochodan; Attributes: Fitness +1; Skills: Sword +2; Weapons: Long Sword"
    await discord.slash(ANN, "character import", text=ochodan)
    await discord.slash(GM, "character import", text="Name: Pirate; Attributes: Speed +1", npc=True)
    await discord.slash(GM, "fight start")
    await discord.slash(GM, "fight add", who="Pirate", initiative=-9)


async def strike(discord):
    """The worked example of Myths of Andrarik: Superb against Good, then +1 + 3 + 1 damage."""
    tracker = (await discord.tap(GM, "Next")).card
    assert "Round 1" in tracker["title"]
    card = (await discord.slash(ANN, "attack", target="Pirate", dice="+1 0 +1")).card
    assert fields(card)["Relative degree"].lstrip("*").startswith("+2")
    assert fields(card)["Damage factor"].lstrip("*").startswith("5")
    assert "Major" in card["title"]


async def play(discord):
    await seat(discord)
    await strike(discord)
