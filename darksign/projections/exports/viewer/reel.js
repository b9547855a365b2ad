// A reel is one line of play. Its frames were worked out by darksign; nothing here knows a rule.

const story = JSON.parse(byId("story").textContent);
const COLOURS = ["#6fb7ec", "#e9c46a", "#b9a0f5", "#6fd6bd", "#f2a0c0", "#b5d66f"];
const colours = new Map();

/** Applies a JSON Merge Patch. What it leaves alone is shared between the two frames. */
function patched(before, patch) {
  if (typeof patch !== "object" || Array.isArray(patch)) return patch;
  const after = { ...before };
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete after[key];
    else after[key] = patched(after[key], value);
  }
  return after;
}

function loadReel(number) {
  const reel = story.reels[number];
  if (!reel.frames) {
    let frame = {};
    reel.frames = reel.steps.map((step) => (frame = patched(frame, step.change)));
    reel.number = number;
    reel.last = reel.steps.length - 1;
  }
  return reel;
}

const hasBeat = (step, ...beats) => beats.some((beat) => step.beats?.includes(beat));
const castOf = (frame) => Object.entries(frame.creatures);
const charactersOf = (frame) => castOf(frame).filter(([, card]) => card.is_player);
const isAlive = (card) => card.state === "up" || card.state === "down";

/** How many of some items, in entry order, come at or before an entry. */
function countUpTo(items, entry, entryOf = (item) => item.entry) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (entryOf(items[middle]) <= entry) low = middle + 1;
    else high = middle;
  }
  return low;
}

function colourOf(key, card) {
  if (!card.is_player) return card.side === "party" ? "#b8c4bd" : "#e8685a";
  if (!colours.has(key)) colours.set(key, COLOURS[colours.size % COLOURS.length]);
  return colours.get(key);
}

/** Such as Os for Oscar, and H2 for Hollow Soldier 2. */
function initials(name) {
  const letters = [...name.replace(/[^\p{L}\p{N}]/gu, "")];
  return (letters[0] ?? "?").toUpperCase() + (name.match(/ (\d{1,3})$/)?.[1] ?? letters[1] ?? "");
}

const BAND_LENGTHS = { unhurt: 1, hurt: 0.75, bloodied: 0.5, "near death": 0.25 };

/** How much of its health bar to fill. Of a foe, players have only the band. */
function vigour(card) {
  if (card.state !== "up") return 0;
  return card.max_hp ? clamp(card.hp / card.max_hp, 0, 1) : BAND_LENGTHS[card.health];
}

function tellHealth(card) {
  if (!isAlive(card)) return card.state;
  return card.max_hp ? `${card.hp}/${card.max_hp}` : card.health;
}
