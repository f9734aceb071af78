"""Who may use each command, button, menu and form. A new one needs a row in `RIGHTS`.

Every row is tried by each of the members in `stage.py`, two of whom have lost their rights since
its cards were posted. Those who may must be accepted. The others must be refused in private and
for that reason, with nothing changed. Nobody but the GM may be told a secret name.

| An action | Is |
|---|---|
| `/fight note who:Edda` | A slash command |
| `@Sheet` | A context menu, on Ann |
| `undo:{blow}` | A button, by its route and arguments. The scene gives the numbers in braces |
| `remodify:{blow} > 1` | A menu, and the value chosen |
| `roster`, with `boxes` | A form |
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

import pytest
import pytest_asyncio

from tests.table.server import quick_folder, serving
from tests.table.stage import (
    MEMBERS,
    SECRETS,
    Stage,
    camp,
    distances,
    edda_left,
    fight,
    foes_turn,
    fudged,
    house_rules,
    macros,
    modules,
    morwen_hurt,
    morwen_next,
    morwens_turn,
    new_fight,
    no_campaign,
    no_hand_dice,
    open_npcs,
    parse,
    rest_undone,
    turn_used,
    wilderlands,
    wythmende,
)

pytestmark = pytest.mark.asyncio(loop_scope="module")


@dataclass(frozen=True)
class Who:
    may: tuple[str, ...]
    says: str = ""  # a pattern that the refusal of anyone else must match
    among: tuple[str, ...] = MEMBERS  # those who try it

    def told(self, says):
        return Who(self.may, says, self.among)


ANYONE = Who(MEMBERS)
GM = Who(("gm",), "(?i)only a GM")
GM_OR_MANAGER = Who(("gm", "manager"), "a GM.* or .*Manage Server")
OWNER = Who(("gm", "ann"), "Edda isn't your character")  # her player, and a GM acts as anyone
PLAYERS = Who(("gm", "ann", "bob"), "You have no character")  # each as their own character
TURN = OWNER.told("Only a GM, or whoever has the turn")
ACTOR = OWNER.told("Only whoever made that action")
GM_AND_ANN = Who(("gm", "ann"), among=("gm", "ann"))
NOBODY = Who((), among=("gm", "ann"))
ANN = Who(("ann",))
KNOWN = Who(("gm", "ann", "bob", "ex_gm", "ex_player"), "I keep nothing about you")
# What Ann may do with Edda, but for one thing: an option, or a character who is hidden.
GM_NOT_OWNER = Who(("gm",), GM.says, among=("gm", "ann"))
UNSEEN = GM_NOT_OWNER.told("No character matches “Morwen”|That character is no longer here")
UNTOLD = GM_NOT_OWNER.told("No (trait|defence) matches")  # an NPC's own skill, by its beginning
NOT_THEIRS = GM.told("Pirate isn't your character")
NO_RECORD = "That action is no longer on record"
MOVED_ON = "The turn has already moved on"
OVER = "That fight is over"
NO_DRAFT = "That draft has expired"


@dataclass(frozen=True)
class Row:
    action: str
    who: Who
    scene: Callable = fight
    boxes: dict[str, str] | None = None
    gm_sees: str = ""  # what the answer must tell the GM, and nobody else


DESIGN = "name:Glow college:Creation realm:Fire effect:Good"
INFUSE = "spell:Magic Drain item:Arrow material:Metal"
HEX = "target:Imp difficulty:Good save:Will damage:2"
NEW = {"Name": "Podrak"}
EDITED = {"Name": "Edda", "Skills": "Sword +2"}

RIGHTS = [
    # Campaigns
    Row("/campaign start name:First", ANYONE, no_campaign),
    Row("/campaign start name:Second", GM_OR_MANAGER, camp),
    Row("/campaign import file:pond.json name:Second", GM_OR_MANAGER, camp),
    Row("/campaign use name:Pond", GM_OR_MANAGER, wythmende),
    Row("/campaign gm member:bob", GM_OR_MANAGER),
    Row("/campaign delete", GM_OR_MANAGER),
    Row("/campaign delete name:Pond", GM_OR_MANAGER, wythmende),
    Row("erase:{campaign}", GM_OR_MANAGER),
    Row("cancel", ANYONE),
    Row("/campaign option name:hand_dice value:off", GM),
    Row("/campaign rules", GM),
    Row("/campaign rules file:rules.toml", GM),
    Row("/campaign rules remove:True", GM, house_rules),
    Row("/campaign export", GM, gm_sees="Morwen"),
    Row("/campaign show", ANYONE),
    Row("/campaign recap", ANYONE),
    Row("/history", ANYONE, gm_sees="Morwen"),
    Row("history:1", ANYONE, gm_sees="Morwen"),
    Row("/rules topic:Sword", ANYONE),
    Row("/help", ANYONE, gm_sees="/fight add"),
    # One's own data
    Row("/privacy", ANYONE),
    Row("mydata:0", ANYONE),
    Row("mycopy", KNOWN, gm_sees="Morwen"),
    Row("mydoom:0", KNOWN),
    Row("myerase", KNOWN),
    Row("/macro save name:volley what:2d6", ANYONE),
    Row("/macro list", ANN.told("You have no macros"), macros),
    Row("macros:0", ANN.told("You have no macros"), macros),
    Row("/macro delete name:volley", ANN.told("No macro"), macros),
    # Making characters
    Row("/character new", ANYONE),
    Row("/character new npc:True", GM),
    Row("/character new template:Wolf", GM.told("No template matches")),
    Row("paper:new:0:0:0:0", ANYONE, boxes=NEW),
    Row("paper:new:1:0:0:0", GM, boxes=NEW),
    Row("/character import text:Name: Podrak", ANYONE),
    Row("/character import text:Name: Podrak npc:True", GM),
    Row("/character import npc:True", GM),
    Row("/character import text:Name: Edda replace:True", OWNER.told("That name is taken")),
    Row("draft:{sheet_draft}", ANN.told(NO_DRAFT)),
    Row("insist:{sheet_draft}", ANN.told(NO_DRAFT)),
    # Seeing them
    Row("/sheet", PLAYERS),
    Row("/sheet character:Edda", ANYONE),
    Row("/sheet character:Leena", GM_AND_ANN, gm_sees="Build"),
    Row("/sheet character:Pirate", GM),
    Row("/sheet character:Morwen", UNSEEN),
    Row("/sheet character:Smug", GM.told("No character matches")),
    Row("/sheet character:Cart", ANYONE, modules, gm_sees="Smuggler"),
    Row("@Sheet", ANYONE),
    Row("sheet:{Edda}:0", ANYONE),
    Row("sheet:{Pirate}:0", GM),
    Row("sheet:{Morwen}:0", UNSEEN),
    Row("tab:{Edda}:gear", ANYONE),
    Row("tab:{Edda}:all:0", ANYONE),
    Row("tab:{Pirate}:gear", GM),
    Row("tab:{Morwen}:magic", UNSEEN),
    Row("use:{Pirate} > page:1", GM),
    Row("/party", ANYONE),
    Row("party:0", ANYONE),
    Row("/character list", ANYONE, gm_sees="Smuggler"),
    Row("characters:0", ANYONE, gm_sees="Morwen"),
    Row("/character export character:Edda", OWNER),
    Row("/character export character:Pirate", NOT_THEIRS),
    # Changing them
    Row("/character edit character:Edda", OWNER),
    Row("edit:{Edda}", OWNER),
    Row("edit:{Morwen}", UNSEEN),
    Row("paper:edit:0:{Edda}:{bobs_secret}:0", OWNER, boxes=EDITED),
    Row("/character build character:Edda", OWNER),
    Row("build:{Edda}", OWNER),
    Row("shelf:{Edda} > skill", OWNER),
    Row("ware:{Edda}:weapon:0:0 > {tag[Club]}:0", OWNER),
    Row("level:{Edda}:skill:0:{tag[Sword]}:2:by", OWNER),
    Row("/character set trait:Sword level:+3", PLAYERS),
    Row("/character set trait:Sword level:+3 character:Edda", OWNER),
    Row("/character add item:Rope character:Edda", OWNER),
    Row("/character remove item:Rope character:Edda", OWNER),
    Row("/character equip item:Club character:Edda", OWNER),
    Row("gear-kind:{Edda}:item:{tag[Rope]}:weapon", OWNER),
    Row("gear-kind:{Morwen}:item:{tag[Rope]}:weapon", Who((), UNSEEN.says, among=("ann",))),
    Row("weapon-skill:{Edda}:{tag[Club]} > {tag[Sword]}", OWNER),
    Row("/character give item:Rope to:Leena character:Edda", OWNER),
    Row("/character give item:Rope to:Morwen character:Edda", UNSEEN),
    Row("equip:{Edda} > use:{tag[Wield Club]}", OWNER),
    Row("use:{Edda} > use:{tag[Rope]}:1", OWNER),
    Row("offer:{Edda} > use:{tag[Rope]}", OWNER, gm_sees="Morwen"),
    Row("takers:{Edda}:{tag[Rope]} > 1", OWNER, gm_sees="Morwen"),
    Row("give:{Edda}:{tag[Rope]}:1:1:{Leena}", OWNER),
    Row("give:{Edda}:{tag[Rope]}:1:1:{Morwen}", UNSEEN),
    Row("give:{Edda}:{tag[Rope]}:1:1:{Smuggler}", UNSEEN),
    Row("xp:{Edda}:0", OWNER),
    Row("buy:{Edda}:0 > {tag[Sword 2 4]}", OWNER),
    Row("/character use character:Edda", OWNER),
    Row("/character status state:away character:Edda", OWNER),
    Row("/character delete character:Edda", OWNER),
    Row("/character portrait file:face.gif character:Edda", OWNER, camp),
    Row("/character portrait file:face.gif character:Morwen", UNSEEN),
    Row("/character assign player:bob character:Edda", GM),
    Row("/character convert character:Edda", OWNER),
    Row("/character raise trait:Sword character:Edda", OWNER),
    Row("/character raise trait:Sword character:Edda force:True", GM_NOT_OWNER),
    Row("/character raise trait:Stubborn character:Edda force:True", GM_NOT_OWNER, wythmende),
    Row("/character raise trait:Night Vision character:Edda force:True", GM_NOT_OWNER, modules),
    Row("/award xp:1 character:Edda", GM),
    # Rolls
    Row("/roll", ANYONE),
    Row("/roll dice:+1", ANYONE),
    Row("/roll dice:+1", GM, no_hand_dice),
    Row("/roll what:Sword character:Edda", OWNER),
    Row("trait:{Edda} > use:{tag[Sword]}", OWNER),
    Row("trait:{Pirate} > page:1", GM),
    Row("/oppose trait:Sword target:Pirate character:Edda", OWNER),
    Row("/oppose trait:Sword target:Pirate character:Edda secret:True", OWNER),
    Row("/oppose trait:Sword target:Pirate character:Edda force:True", GM_NOT_OWNER),
    Row("/oppose trait:Sword target:Morwen character:Edda", UNSEEN),
    Row("/oppose trait:Sword target:Pirate character:Edda against:Hornp", UNTOLD),
    Row("/odds what:Sword character:Edda", OWNER),
    Row("/odds target:Leena character:Edda", OWNER),
    Row("/odds target:Pirate character:Edda", GM_NOT_OWNER.told("Odds against an NPC")),
    Row("/odds target:Pirate character:Edda", OWNER, open_npcs),
    Row("/odds target:Morwen character:Edda", UNSEEN, open_npcs),
    Row("/check trait:Sword", GM),
    Row("roll:{asked}", ANN.told("None of your characters was asked")),
    Row("roll:{blind}", GM.told("None of your characters was asked")),
    Row("roll-rest:{asked}", GM),
    Row("check:{blind}", ANYONE, gm_sees="Legendary"),
    # Wounds and effects
    Row("/attack target:Pirate character:Edda", OWNER),
    Row("/attack target:Leena character:Pirate", NOT_THEIRS),
    Row("/attack target:Pirate character:Edda force:True", GM_NOT_OWNER),
    Row("/attack target:Morwen character:Edda", UNSEEN),
    Row("/attack target:Pirate character:Edda defence:Hornp", UNTOLD),
    Row("/damage target:Edda amount:3", GM),
    Row("/heal target:Leena", GM),
    Row("/heal target:Leena healer:Edda", OWNER),
    Row("/heal target:Leena healer:Edda force:True", GM_NOT_OWNER),
    Row("/heal target:Edda worsens:2", GM, modules),
    Row("patients:{Edda}:0", OWNER, morwen_hurt, gm_sees="Morwen"),
    Row("treat:{Edda}:{bobs_secret}:{Leena}", OWNER),
    Row("treat:{Edda}:{bobs_secret}:{Morwen}", UNSEEN, morwen_hurt),
    Row("/rest", GM, camp),
    Row("/rest character:Edda", OWNER, camp),
    Row("/rest character:Edda", GM_NOT_OWNER.told("is in a fight.*ask a GM")),
    Row("burn:{rest}:{Edda}:{tag[Burn]}:0", GM, modules),
    Row("/effect add target:Edda name:Dazed", OWNER),
    Row("/effect add target:party name:Dazed", GM.told("isn't your character")),
    Row("/effect add target:Edda name:Dazed until:Morwen", GM_NOT_OWNER.told("No ending or char")),
    Row("/effect remove target:Edda name:Blessed", GM.told("Only a GM can end|isn't your char")),
    # Putting a slip right. Edda struck the blow, the Pirate the riposte, and Morwen the stab.
    Row("/fudge roll:check change:1 character:Edda", OWNER),
    Row("fudge:{blow}", OWNER.told("None of your characters")),
    Row("fudge:{secret}", GM.told(NO_RECORD)),
    Row("fudge-check:{rolled}", ANN.told("You have no roll on this card")),
    Row("spend:{blow}:{Edda}:attack:1", OWNER),
    Row("change:{blow}", OWNER.told("nothing of yours"), gm_sees="Another modifier"),
    Row("change:{riposte}", OWNER.told("nothing of yours"), gm_sees="Another target"),
    Row("change-page:{blow}:0", OWNER.told("nothing of yours"), gm_sees="Morwen"),
    Row("retarget:{blow} > {Leena}", ACTOR),
    Row("retarget:{riposte} > {Leena}", GM.told(ACTOR.says)),
    Row("retarget:{blow} > {Morwen}", UNSEEN),
    Row("rearm:{blow} > use:{tag[Club]}", ACTOR),
    Row("redefend:{riposte} > {Edda}:{tag[unaware]}", OWNER),
    Row("redefend:{blow} > {Pirate}:{tag[unaware]}", NOT_THEIRS),
    Row("remodify:{blow} > 1", GM),
    Row("pull-menu:{blow}", ACTOR),
    Row("pull:{blow}:{tag[Trivial]}", ACTOR),
    Row("details:{stab}", ANYONE, gm_sees="Morwen"),
    Row("details:{secret}", GM.told(NO_RECORD)),
    Row("details:{bobs_secret}", Who(("gm", "bob"), NO_RECORD)),
    Row("details:{bobs_secret}", Who(("gm", "bob"), NO_RECORD), fudged, gm_sees="gm spent"),
    Row("/undo", OWNER.told("no change of yours"), camp),
    Row("/undo", GM_NOT_OWNER.told("has built on that"), turn_used),
    Row("/undo", GM_AND_ANN, morwens_turn),
    Row("undo:{rest}", OWNER.told("Only a GM can undo what someone else did"), camp),
    Row("undo:{blow}", GM),
    Row("/redo", OWNER.told("no undo of yours"), rest_undone),
    Row("redo:{undo}", OWNER.told("Only a GM can redo what someone else undid"), rest_undone),
    # Fights
    Row("/fight start", GM, camp),
    Row("/fight prepare name:Ford roster:Pirate", GM),
    Row("/fight prepare name:Ambush", GM, gm_sees="Smuggler"),
    Row("/fight prepare name:Ambush delete:True", GM),
    Row("roster", GM, boxes={"name": "Ford", "roster": "Pirate"}),
    Row("roster-draft:{roster_draft}", GM.told(NO_DRAFT)),
    Row("/fight add who:Smuggler", GM),
    Row("/fight join character:Edda", OWNER, edda_left),
    Row("/fight join character:Edda initiative:2", GM_NOT_OWNER, no_hand_dice),
    Row("/fight next", TURN),
    Row("/fight next", TURN, morwen_next),
    Row("next:{fight}:{turn}", TURN),
    Row("next:{fight}:{turn}", GM.told(TURN.says), foes_turn),
    Row("next:{fight}:{turn}", NOBODY.told(MOVED_ON), morwens_turn),
    Row("done:{fight}:{turn}:{Edda}", TURN),
    Row("done:{fight}:{turn}:{Witch}", GM.told(TURN.says), foes_turn),
    Row("done:{fight}:{turn}:{Edda}", NOBODY.told(MOVED_ON), morwens_turn),
    Row("/fight back", GM, turn_used),
    Row("/fight show", ANYONE),
    Row("/fight show private:True", ANYONE, gm_sees="Morwen"),
    Row("full-order", ANYONE, gm_sees="Morwen"),
    Row("order:0", ANYONE, gm_sees="Morwen"),
    Row("/fight delay", PLAYERS),
    Row("/fight delay who:Edda", OWNER),
    Row("/fight delay who:Edda after:Morwen", UNSEEN),
    Row("/fight note who:Edda text:Prone", OWNER),
    Row("/fight remove who:Edda", OWNER),
    Row("/fight move who:Edda initiative:0", GM),
    Row("/fight reveal who:Morwen", GM),
    Row("/fight reroll", GM),
    Row("/fight end", GM),
    # The tracker's panels
    Row("own-sheet", PLAYERS),
    Row("attack:{fight}", PLAYERS, gm_sees="Morwen"),
    Row("attack:{fight}", PLAYERS, foes_turn),
    Row("attack:{fight}", NOBODY.told(OVER), new_fight),
    Row("arm:{panel}:{Edda} > use:{tag[Club]}", OWNER, gm_sees="Morwen"),
    Row("aim:{panel}:{Edda}:{tag[Club]}:0", OWNER, gm_sees="Morwen"),
    Row("hit:{panel}:{Edda}:{tag[Club]}:{Pirate}", OWNER),
    Row("hit:{panel}:{Edda}:{tag[Club]}:{Morwen}", UNSEEN),
    Row("hit:{panel}:{Pirate}: > {Leena}", NOT_THEIRS),
    Row("hit-listed:0:{panel}:{Edda}:{tag[Club]} > {Pirate}", OWNER),
    Row("hit-listed:0:{panel}:{Edda}:{tag[Club]} > {Morwen}", UNSEEN),
    Row("mob:{panel}:0:0", GM, foes_turn),
    Row("mob:{panel}:0:0", Who((), MOVED_ON, among=("gm",)), morwens_turn),
    Row("magic:{fight}", PLAYERS),
    Row("magic:{fight}", PLAYERS, foes_turn),
    Row("spell:{panel}:{Edda} > use:{tag[Fire]}", OWNER, gm_sees="Morwen"),
    Row("point:{panel}:{Edda}:{tag[Fire]}:0", OWNER, gm_sees="Morwen"),
    Row("/act what:Defend character:Edda", OWNER),
    Row("/act what:Defend character:Edda force:True", GM_NOT_OWNER),
    Row("/act what:Trip target:Morwen character:Edda", UNSEEN),
    Row("act:{fight}", PLAYERS, gm_sees="Conditions"),
    Row("actor:{panel} > {Edda}", OWNER),
    Row("do:{panel}:{Edda}:0:{tag[Defend]}", OWNER),
    Row("do-page:{panel}:{Edda}:{tag[Trip]}:0", OWNER, gm_sees="Morwen"),
    Row("do-to:0:{panel}:{Edda}:{tag[Trip]}:{Pirate}", OWNER),
    Row("do-to:0:{panel}:{Edda}:{tag[Trip]}:{Morwen}", UNSEEN),
    Row("close:{fight}:{turn}:{Edda}:0:{Pirate}", OWNER, distances),
    Row("close:{fight}:{turn}:{Edda}:0:{Morwen}", UNSEEN, distances),
    Row("due:{fight}:{turn}:{tag[Bleeding 1  False]}", OWNER, distances),
    Row("conditions:{fight}:0", GM, gm_sees="Morwen"),
    Row("conditions-of:{fight}:0:{Edda}", GM),
    Row("condition:{fight}:{Edda}:0:{tag[Blessed]}:0", GM),
    Row("cast:{panel}:{Edda}:{tag[Fire]}:{Pirate}", OWNER),
    Row("cast:{panel}:{Edda}:{tag[Fire]}:{Morwen}", UNSEEN),
    Row("cast-listed:0:{panel}:{Edda}:{tag[Fire]} > {Pirate}", OWNER),
    Row("cast-listed:0:{panel}:{Edda}:{tag[Fire]} > {Morwen}", UNSEEN),
    # Magic
    Row("/cast spell:Fire target:Pirate character:Edda", OWNER),
    Row("/cast spell:Fire target:Pirate character:Edda force:True", GM_NOT_OWNER),
    Row("/cast spell:Fire target:Morwen character:Edda", UNSEEN),
    Row("/cast spell:Hex character:Edda difficulty:Good", GM_NOT_OWNER, wilderlands),
    Row(f"/cast spell:Hex character:Edda {HEX}", GM_NOT_OWNER, wilderlands),
    Row(f"/magic infuse {INFUSE} character:Edda", OWNER),
    Row(f"/magic infuse {INFUSE} character:Edda force:True", GM_NOT_OWNER),
    Row("/magic lend target:Pirate character:Edda", OWNER),
    Row("/magic lend target:Pirate character:Edda force:True", GM_NOT_OWNER),
    Row(f"/magic design {DESIGN} character:Edda", OWNER, wythmende),
    Row("/magic forget spell:Wisp character:Edda", OWNER, wythmende),
    Row("/magic enchant item:Opal mana:3 character:Edda", GM, wythmende),
    Row("/magic list character:Edda", OWNER),
    Row("spells:{Edda}:0", OWNER),
    Row("cast-as:{Edda}:{tag[Fire]}", OWNER, gm_sees="Morwen"),
    Row("cast-as:{Morwen}:", UNSEEN),
    Row("cast-as:{Edda}:{tag[Fire]}", OWNER, camp, gm_sees="Smuggler"),
    Row("cast:0:0:1:{Edda}:{tag[Fire]}:{Leena}", OWNER, camp),
    Row("cast:0:0:1:{Edda}:{tag[Fire]}:{Morwen}", UNSEEN),
    Row("/magic design character:Edda", OWNER, wythmende),
    Row("designer:{Edda}", OWNER, wythmende),
    Row("design:{Edda}:0 > {outline}:scope:-1", OWNER, wythmende),
    Row("keep:{Edda}:{outline}", OWNER, wythmende),
    Row("named:{Edda}:{outline}", OWNER, wythmende, boxes={"name": "Glow"}),
    Row("keep-as:{Edda}:{outline}:{tag[Wisp]}", OWNER, wythmende),
    # Armour and machines
    Row("/armour weight:Light strength:2", ANYONE, modules),
    Row("/armour weight:Light character:Edda", OWNER, modules),
    Row("/machine make name:Jeep mass:9 build:Heavy vehicle", GM, modules),
    Row("/machine board machine:Cart who:Edda", OWNER, modules),
    Row("/machine leave machine:Tank who:Edda", OWNER, modules),
    Row("share:{pierced}:0", GM, modules),
    Row("shares:{pierced}:0", GM, modules, boxes={"shares": "Engine: 1"}),
    Row("share-draft:{share_draft}", GM.told(NO_DRAFT), modules),
]

# What happens between the opening of a card and the last tap on it.
DEMOTED = ("/campaign gm member:bob", "bob> /campaign gm member:gm remove:True")
REASSIGNED = ("/character assign player:bob character:Edda",)
HIDDEN = ("/fight add who:Pirate hidden:True",)
TURN_PASSED = ("/fight next",)
RESTARTED = ("/fight end", "/fight start")

BLOW = "/attack target:Pirate character:Edda dice:-4 +4"
NEAR_MISS = "/attack target:Pirate character:Edda dice:-1 0"
GONE = "no longer here"

STALE = [
    # Who, what they open and then tap, what happens before the last tap, and its refusal
    ("gm", [BLOW, "Change", "Another modifier > +1"], DEMOTED, GM.says),
    ("gm", [BLOW, "Change", "Another target > Morwen"], DEMOTED, GONE),
    ("gm", ["/fight show", "Attack", "Pirate"], DEMOTED, OWNER.says),
    ("gm", ["/sheet character:Morwen", "Edit"], DEMOTED, GONE),
    ("gm", ["/character edit character:Pirate", "Submit"], DEMOTED, NOT_THEIRS.says),
    ("gm", ["/character new npc:True template:Wolf", "Submit"], DEMOTED, GM.says),
    ("gm", ["/character import text:Name: Pirate npc:True", "Replace"], DEMOTED, GM.says),
    ("gm", ["/fight prepare name:Ambush", "Submit"], DEMOTED, GM.says),
    ("gm", ["/campaign delete", "Delete"], DEMOTED, GM_OR_MANAGER.says),
    ("ann", [BLOW, "Change", "Another weapon > Club"], REASSIGNED, ACTOR.says),
    ("ann", [NEAR_MISS, "Fudge point", "Attack +1"], REASSIGNED, OWNER.says),
    ("ann", ["/fight show", "Attack", "Pirate"], REASSIGNED, OWNER.says),
    ("ann", ["/character build", "Go to a list > Skills"], REASSIGNED, OWNER.says),
    ("ann", ["/character edit", "Submit"], REASSIGNED, OWNER.says),
    ("ann", ["/character import text:Name: Edda", "Replace"], REASSIGNED, "That name is taken"),
    ("ann", ["/sheet", "Gear", "Use up > Rope"], REASSIGNED, OWNER.says),
    ("ann", ["/sheet", "Heal", "Leena"], REASSIGNED, OWNER.says),
    ("ann", ["/sheet", "Gear", "Give > Rope", "Pirate"], HIDDEN, GONE),
    ("ann", ["/fight show", "Attack", "Pirate"], HIDDEN, GONE),
    ("ann", ["/fight show", "Cast", "Fire", "Pirate"], HIDDEN, GONE),
    ("ann", ["/attack target:Leena dice:-4 +4", "Change", "Another target > Pirate"], HIDDEN, GONE),
    ("ann", ["/fight show", "Attack", "Pirate"], TURN_PASSED, MOVED_ON),
    ("ann", ["/fight show", "Cast", "Fire", "Pirate"], TURN_PASSED, MOVED_ON),
    ("ann", ["/fight show", "Attack", "Pirate"], RESTARTED, OVER),
]

OFFERS = [
    # The command and its option, a name, and who is offered that name
    ("attack", "target", "Pirate", ANYONE),
    ("attack", "target", "Morwen", GM),
    ("attack", "target", "Smuggler", GM),
    ("attack", "character", "Edda", OWNER),
    ("sheet", "character", "Pirate", GM),
    ("character new", "template", "Wolf", GM),
    ("fight add", "who", "Smuggler", GM),
    ("fight move", "who", "Morwen", GM),
    ("fight reveal", "who", "Morwen", GM),
    ("effect remove", "name", "Blessed", OWNER),
    ("fight start", "name", "Ambush", GM),
]


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_stage():
    with quick_folder() as folder:
        async with serving(folder, []) as server:
            stage = Stage(server)
            await server.env.settle()
            yield stage
            stage.close()


@pytest.fixture
def stage(shared_stage, failures):
    shared_stage.server.failures = failures
    return shared_stage


def secrets_in(told):
    """A refusal may quote what was typed."""
    return [name for name in SECRETS if name in told.replace(f"matches “{name}”", "")]


async def check_refused(stage, member, reply, says, before):
    told, after = await reply.told(), stage.contents()
    assert reply.refused and len(reply.cards) == 1, f"{member} wasn't just refused: {reply}"
    assert re.search(says, told), f"{member} was refused for another reason: {reply}"
    assert not secrets_in(told), f"{member} was told a secret: {reply}"
    if "Fix it" in reply.cards[0].buttons:  # what they typed is kept for them, as a draft
        after |= {table: before[table] for table in ("draft", "sqlite_sequence")}
    assert after == before, f"{member} was refused, but changed something"


async def test_every_command_and_route_has_a_row(stage):
    assert {parse(row.action)[0] for row in RIGHTS} == {*stage.commands(), *stage.routes()}


async def test_every_option_that_changes_who_may_has_a_row(stage):
    tried = {(name, key) for name, typed in (parse(row.action) for row in RIGHTS) for key in typed}
    weighty = {
        (name, option.display_name)
        for name, command in stage.commands().items()
        for option in getattr(command, "parameters", ())
        if option.description.startswith("GM:")
        or option.display_name in ("character", "healer", "delete")
    }
    assert weighty
    assert not weighty - tried


@pytest.mark.parametrize("row", RIGHTS, ids=lambda row: f"{row.action} in {row.scene.__name__}")
async def test_who_may(stage, row):
    await stage.set(row.scene)
    before = stage.contents()
    for member in row.who.among:
        if stage.contents() != before:
            await stage.set(row.scene)
        reply = await stage.attempt(member, row.action, row.boxes)
        told = await reply.told()
        if member not in row.who.may:
            await check_refused(stage, member, reply, row.who.says, before)
            continue
        assert not reply.refused, f"{member} was refused: {reply}"
        assert member == "gm" or not secrets_in(told), f"{member} was told a secret: {reply}"
        if row.gm_sees:
            assert (row.gm_sees in told) == (member == "gm"), f"{member} was told: {reply}"
            assert member != "gm" or all(card.private for card in reply.cards)


@pytest.mark.parametrize(("member", "steps", "meanwhile", "says"), STALE, ids=str)
async def test_a_card_does_not_outlast_the_right(stage, member, steps, meanwhile, says):
    async def opened():
        await stage.set(fight)
        reply = await stage.attempt(member, steps[0])
        for step in steps[1:-1]:
            reply = await stage.follow(member, reply, step)
        return reply

    in_time = await stage.follow(member, await opened(), steps[-1])
    assert not in_time.refused, in_time

    card = await opened()
    await stage.play(*meanwhile)
    before = stage.contents()
    await check_refused(stage, member, await stage.follow(member, card, steps[-1]), says, before)


@pytest.mark.parametrize(("command", "option", "name", "who"), OFFERS)
async def test_who_is_offered_a_name(stage, command, option, name, who):
    await stage.set(fight)
    offered = [m for m in MEMBERS if name in await stage.members[m].offered(command, option, name)]
    assert offered == list(who.may)


async def test_only_a_gm_is_offered_what_an_npc_carries(stage):
    await stage.set(fight)
    for name, member in stage.members.items():
        offered = await member.offered("attack", "weapon", character="Pirate")
        assert ("Scimitar" in offered) == (name == "gm"), name


async def test_only_a_gms_recap_starts_a_new_one(stage):
    for member in MEMBERS:
        await stage.set(fight)
        before = stage.contents()
        await stage.play(f"{member}> /campaign recap")
        assert (stage.contents() != before) == (member == "gm"), member
