// What all three pages draw: the scene, whose turn it is, the last entry, and a rewind.

const WINDING_STEP_MILLISECONDS = 650;
const REWOUND_MILLISECONDS = 9000;
const MOST_CHANGES = 6;
const SHORT_CAPTION = { sentences: 3, letters: 130 };
const live = { update: null, shown: null, isWinding: false, rewoundTimer: null, lastTold: null };
const rewound = byId("scene").appendChild(
  html("div", { id: "rewound", role: "status", hidden: true }),
);

const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const isAction = (told) => told.kind === "play";
const withDice = (told) => telling({ ...told, rolls: told.rolls?.length ? told.rolls : null });

/** What has not changed keeps its identity, which is how `drawFrame` knows to leave it alone. */
function withKeptParts({ frame, ground }) {
  const kept = (now, before) => (now === before || isSame(now, before) ? before : now);
  const cards = castOf(frame).map(([key, card]) => [
    key,
    kept(card, live.shown?.frame.creatures[key]),
  ]);
  return {
    frame: { ...frame, creatures: Object.fromEntries(cards) },
    ground: kept(ground, live.shown?.ground),
  };
}

function drawStill(still, action) {
  live.shown = withKeptParts(still);
  const { frame, ground } = live.shown;
  // In the order of joining, so that a character has one colour on every screen.
  for (const [key, card] of charactersOf(frame)) colourOf(key, card);
  drawFrame(frame, ground, action);
  drawWhere(frame);
  document.dispatchEvent(new Event("drawn"));
}

function tellTurn(frame) {
  const acting = frame.creatures[frame.turn];
  return acting ? `${acting.name}'s turn` : "";
}

/** Words that have not changed are left in place, so that a screen reader does not repeat them. */
function say(id, words) {
  if (byId(id).textContent !== words) fill(id, words);
}

function drawPresent() {
  const { still, log, own } = live.update.picture;
  const last = log.findLast(isAction);
  const isNew = Boolean(live.lastTold && last && last.entry > live.lastTold.entry);
  const strikes = last?.strikes ?? [];
  const involved = [
    own?.key,
    ...strikes.flatMap((it) => it.slice(0, 2)),
    ...(last?.involved ?? []),
  ];
  live.lastTold = last;
  drawStill(still, { strikes, involved, hasDeath: isNew && last.has_death });
}

let captioned = null;
/** Whose turn it is has a place of its own, so the last blow stays up as the turn passes. */
const headlineOf = (log) => log.findLast((it) => !it.only_passes_the_turn);

function drawLatest(log) {
  if (isSame(headlineOf(log), captioned)) return;
  captioned = headlineOf(log);
  fill("caption", captioned ? withDice(captioned) : html("p", { class: "told" }, "All is still."));
  const sentences = captioned?.text ?? [];
  const isLong =
    sentences.length > SHORT_CAPTION.sentences || sentences.join("").length > SHORT_CAPTION.letters;
  byId("caption").classList.toggle("long", isLong);
}

function logItem(told, ...controls) {
  return html(
    "li",
    { class: classes(told.kind, told.secret && "secret"), "data-entry": told.entry },
    html("span", { class: "number" }, `#${told.entry}`),
    html("div", {}, withDice(told)),
    controls,
  );
}

function drawRewound(winding, count, isDone) {
  const changes = winding.changes.slice(0, MOST_CHANGES);
  fill(
    "rewound",
    html("h2", {}, winding.is_correction ? "Corrected" : "Rewound"),
    winding.taken_back.slice(0, count).map((it) => html("s", {}, withArrows(it.text[0]))),
    isDone && changes.map((it) => html("p", {}, withArrows(it))),
  );
  rewound.hidden = false;
}

async function windBack(winding) {
  clearTimeout(live.rewoundTimer);
  if (!matchMedia("(prefers-reduced-motion)").matches && !live.isWinding) {
    live.isWinding = true;
    byId("scene").classList.add("winding");
    for (const [place, still] of winding.stills.entries()) {
      drawRewound(winding, place + 1, false);
      drawStill(still);
      await pause(WINDING_STEP_MILLISECONDS);
    }
    byId("scene").classList.remove("winding");
    live.isWinding = false;
  }
  drawRewound(winding, winding.taken_back.length, true);
  drawPresent();
  live.rewoundTimer = setTimeout(dismissRewound, REWOUND_MILLISECONDS);
}

function dismissRewound() {
  rewound.hidden = true;
}
rewound.addEventListener("click", dismissRewound);

/** `onUpdate` draws the rest of a page. The scene is left alone while `isElsewhere` says so. */
function followTheTable(onUpdate, isElsewhere = () => false) {
  listen((update) => {
    const lastAction = (it) => it?.picture.log.findLast(isAction)?.entry;
    const hasPlayedOn = lastAction(update) > lastAction(live.update);
    if (update.keeps_ground) update.picture.still.ground = live.update.picture.still.ground;
    live.update = update;
    for (const [, card] of castOf(update.picture.still.frame)) learnName(card.name);
    if (update.winding && !isElsewhere()) windBack(update.winding);
    else if (!live.isWinding && !isElsewhere()) {
      if (hasPlayedOn) dismissRewound();
      drawPresent();
    }
    drawLatest(update.picture.log);
    onUpdate(update);
    document.body.dataset.version = update.version;
  });
}
