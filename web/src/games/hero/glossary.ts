import { glossaryOf } from "../common/glossary";

// prettier-ignore
export const GLOSSARY = glossaryOf([
  ["STUN", "Stun", "How much pain you can take. At 0 you are knocked out. It comes back quickly."],
  ["BODY", "Body", "How much real injury you can take. At 0 you are dying, and a wall or an object breaks."],
  ["END", "Endurance", "The energy that moving and attacking use up. With none left, effort costs STUN."],
  ["OCV", "Offensive Combat Value", "How good your aim is. You hit on three dice at or under 11 + your OCV − their DCV."],
  ["DCV", "Defensive Combat Value", "How hard you are to hit. Dodging raises it, and being prone or Stunned halves it."],
  ["CV", "Combat Value", "A third of DEX. Both OCV and DCV start from it."],
  ["ECV", "Ego Combat Value", "A third of EGO. Mental attacks use it in place of OCV and DCV.", /\b[OD]?ECV\b/],
  ["OMCV", "Offensive Mental Combat Value", "6th Edition's number for hitting with a mental attack."],
  ["DMCV", "Defensive Mental Combat Value", "6th Edition's number for avoiding a mental attack."],
  ["STR", "Strength", "Each 5 points give a punch one die. It also lifts, throws and breaks holds."],
  ["DEX", "Dexterity", "Agility. The higher DEX acts first in a Segment, and it sets OCV and DCV."],
  ["CON", "Constitution", "Hardiness. One blow that takes more STUN than this leaves you Stunned."],
  ["INT", "Intelligence", "How quickly you notice things and work them out."],
  ["EGO", "Ego", "Strength of will, for making and resisting mental attacks."],
  ["PRE", "Presence", "How much you awe or frighten others, and how well you stand up to the same."],
  ["COM", "Comeliness", "Good looks. It does nothing in a fight."],
  ["PD", "Physical Defense", "Comes off the damage from fists, falls and collisions."],
  ["ED", "Energy Defense", "Comes off the damage from fire, lightning and other blasts."],
  ["rPD", "Resistant Physical Defense", "The part of PD that works against blades and bullets too."],
  ["rED", "Resistant Energy Defense", "The part of ED that works against killing attacks too."],
  ["SPD", "Speed", "How many Phases you get in each Turn."],
  ["REC", "Recovery", "The STUN and END that you get back when you Recover, and after every Segment 12."],
  ["DEF", "Defense", "What a wall, an object or an Entangle takes off the BODY of each blow."],
  ["DC", "Damage Class", "A step of attack strength: one normal die, or a third of a killing die.", /\bDCs?\b/],
  ["KB", "Knockback", "How far a blow throws its target: usually the BODY rolled, less two dice, in hexes."],
  ["NND", "No Normal Defense", "An attack that ignores PD and ED, and does nothing to a target with its one special defense."],
  ["AVLD", "Attack Versus Limited Defense", "An attack that only one unusual defense reduces."],
  ["HKA", "Hand-to-hand Killing Attack", "A blade or a claw. STR adds to it, and only resistant defense stops its BODY."],
  ["RKA", "Ranged Killing Attack", "A bullet or a laser. Only resistant defense stops its BODY."],
  ["HA", "Hand-to-hand Attack", "Dice added to a punch, as by a club."],
  ["HTH", "Hand-to-hand", "Fighting somebody in the next hex."],
  ["EB", "Energy Blast", "A ranged attack that does normal damage."],
  ["AP", "Armor Piercing, or Active Points", "On an attack, it halves the target's defense. As a number, it is a power's full strength."],
  ["AOE", "Area Of Effect", "An attack aimed at a hex, which catches everyone in its area."],
  ["CSL", "Combat Skill Level", "Training, which you put toward OCV or DCV each Phase.", /\bCSLs?\b/],
  ["PER", "Perception", "A roll to notice something."],
  ["VPP", "Variable Power Pool", "Points that can be made into different powers as they are needed."],
  ["OAF", "Focus", "A power that depends on an item: Obvious or Inobvious, and Accessible to a foe or Inaccessible.", /\b[OI][AI]F\b/],
  ["KS", "Background skill", "KS is a field of knowledge, PS a profession, SS a science and AK an area.", /\b(?:KS|PS|SS|AK)\b/],
  ["DNPC", "Dependent Non-Player Character", "Somebody who needs your protection."],
  ["Turn", "Twelve seconds", "Twelve Segments. A fight begins in Segment 12, and everyone recovers a little after it.", /\bTurn(?= \d)/],
  ["Segment", "One second", "A twelfth of a Turn. Your SPD says in which ones you act.", /\bSegments?\b/],
  ["Phase", "Your go", "Make a full move, or a half move and then an attack. Attacking ends it.", /\bPhases?\b/],
  ["Abort", "Defend out of turn", "Give up your next Phase to Dodge or Block now.", /\b[Aa]borts?\b/],
  ["half move", "Half your movement", "Go no further than this, and you can still attack."],
  ["Stunned", "Dazed", "Your DCV is halved, and you spend your next Phase clearing your head."],
  ['1"', "Inches", "Distance on the map. One inch is one hex, or 2 metres.", /\b\d+"/],
  ["11-", "A roll to make", "Three dice must total this number or less.", /\b\d{1,2}-(?![\w-])/],
]);

const ONLY_IN_FIFTH_EDITION = ["ECV", "COM", "AVLD", "EB", '1"'];

// prettier-ignore
const IN_SIXTH_EDITION = glossaryOf([
  ["CV", "Combat Value", "OCV, DCV, OMCV or DMCV. Each is bought by itself, and starts at 3."],
  ["MCV", "Mental Combat Value", "OMCV or DMCV. Mental attacks use them in place of OCV and DCV."],
  ["OMCV", "Offensive Mental Combat Value", "How good your aim is with a mental attack."],
  ["DMCV", "Defensive Mental Combat Value", "How hard you are to hit with a mental attack."],
  ["DEX", "Dexterity", "Agility. The higher DEX acts first in a Segment."],
  ["EGO", "Ego", "Strength of will, for resisting mental powers and breaking free of them."],
  ["rPD", "Resistant Physical Defense", "The part of PD that stops the BODY of blades and bullets too."],
  ["rED", "Resistant Energy Defense", "The part of ED that stops the BODY of killing attacks too."],
  ["KB", "Knockback", "How far a blow throws its target: usually 2m for each point of the BODY rolled, less two dice."],
  ["AVAD", "Attack Versus Alternate Defense", "An attack that only one unusual defense reduces.", /\bAV[AL]D\b/],
  ["Complication", "A drawback", "An enemy, a weakness or a duty that makes a character's life harder.", /\bComplications?\b/],
  ["Barrier", "A wall that you make", "It is paid for once, and stands until it is broken."],
  ["Negation", "Damage Negation", "Takes dice off an attack before it is rolled."],
  ["2m", "Metres", "Distance on the map. One hex is 2 metres across.", /\b\d+m\b/],
]);

/** A term that both editions have keeps its place in the list. */
export const SIXTH_EDITION_GLOSSARY = [
  ...new Map([...GLOSSARY, ...IN_SIXTH_EDITION].map((each) => [each.term, each])).values(),
].filter(({ term }) => !ONLY_IN_FIFTH_EDITION.includes(term));
