import { glossaryOf } from "../common/glossary";

// prettier-ignore
export const GLOSSARY = glossaryOf([
  ["HP", "Hit Points", "How much damage you can take. With none left you are INCAPACITATED."],
  ["PR", "Power", "The energy that attacks and powers use up. With none left you are FATIGUED."],
  ["AC", "Armour Class", "How hard you are to hit. It comes off the number that an attacker must roll under."],
  ["AR", "Armour", "The percentage chance that your armour takes a hit for you. It drops by the damage that it takes."],
  ["SR", "Damage threshold", "A hit smaller than this does nothing to you."],
  ["DR", "Damage reduction", "Comes off every hit that reaches you."],
  ["DEF", "Defense", "What a wall or an object takes off the damage of each hit."],
  ["STR", "Strength", "For holding a foe, and for breaking free."],
  ["END", "Endurance", "Hardiness. You roll under it to wake when knocked out."],
  ["AGL", "Agility", "Added to your initiative, so the agile act sooner and more often."],
  ["INT", "Intelligence", "Wits. You roll under it to find an invisible foe."],
  ["BLOCK", "Mass", "An adult is 4. The heavier are knocked back less, and fall harder."],
  ["BASE MOVE", "Movement", "The metres that you can go in a whole Turn, split among your TICKs as you like.", /\b(?:BASE )?MOVE\b/],
  ["Turn", "Fifteen seconds", "Everyone rolls initiative, and the count runs down from the highest.", /\bTurn(?= \d)/],
  ["TICK", "Your go", "You get one on your initiative and, by default, every 15 below it. Attacking ends it.", /\bTICKs?\b/],
  ["GRAPPLED", "Held", "You cannot leave your hex until you escape or are let go."],
  ["PINNED", "Held fast", "You can only try to escape, or act with your mind."],
  ["UNCONSCIOUS", "Knocked out", "You lie still until you make an END save between Turns, or somebody rouses you."],
  ["POISONED", "Sickened", "You move half as far, and pay double PR."],
  ["CONTROLLED", "Under another's will", "Whatever you do costs double PR."],
  ["FATIGUED", "Out of PR", "You get one TICK a Turn and a tenth of your movement, and costs come off HP."],
  ["INCAPACITATED", "Out of HP", "You are down until somebody rouses you."],
  ["DYING", "Out of HP and PR", "You have some hours to live, unless you are cared for."],
  ["DEAD", "Dead", "Only the GM can reverse it."],
]);
