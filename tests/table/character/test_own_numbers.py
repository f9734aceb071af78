"""ODF, DDF and a gift's own number, in the form and in `/odds`. The plays have the rest."""

GOLEM = "Name: Golem; Level: Fair; Gifts: Fireproof (+30 against fire); ODF: +4; DDF: -20"


async def test_odds_count_them(server):
    await server.gm("campaign start", name="Play", ruleset="fudge")
    await server.gm.sheet(GOLEM)
    await server.gm.sheet("Name: Hob; Skills: Club +20; Weapons: Club")
    ask = {"character": "Hob", "target": "Golem"}
    # A degree of 12 to 28 is far past Near Death's 9, and with 30 more soak it is 3 to 19.
    assert "Hurt" not in (await server.gm("odds", **ask)).text
    assert "Hurt" in (await server.gm("odds", **ask, type="fire")).text


async def test_a_sheet_full_of_numbers_still_gets_an_answer(table):
    gifts = ", ".join(f"Gift_{n} (+1 against {'*x' * 15})" for n in range(100))
    answer = await table.ann.sheet(f"Name: Wren\nGifts: {gifts}")
    assert "no damage has the type" in answer.text


async def test_the_form_keeps_them_and_a_blank_takes_one_off(table):
    await table.gm.sheet(GOLEM)
    form = await table.gm.form("character edit", character="Golem")
    answer = await form.submit(rest=form.boxes["rest"].replace("ODF: +4", "ODF:"))
    sheet = await table.export("Golem")
    assert ("odf" in sheet, sheet["ddf"], "notes" in sheet) == (False, -20, False)
    assert sheet["gifts"] == ["Fireproof (+30 against fire)"]
    assert "ODF +4 → none" in answer.text

    form = await table.gm.form("character new", npc=True)
    await form.submit(Name="Imp", rest="ODF +1, DDF +2\nRope")
    sheet = await table.export("Imp")
    assert (sheet["odf"], sheet["ddf"], sheet["items"]) == (1, 2, {"Rope": 1})
