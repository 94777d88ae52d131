"use strict";

// The form holds the whole state, and the address a copy of it. Each change puts it to the engine.
for (const root of TourPage.all(document, ".workbench")) {
  /** Of the address, whose keys are the names of the form's fields. */
  const VERSION = "1";
  const LONGEST_ADDRESS = 500_000;
  const LARGEST_FILE = 5_000_000;
  const USUAL_BOARD = "8x8";
  const { find, all, button, enable, make, say } = TourPage;
  const { fact, prose } = TourFindings;
  const form = find(root, "form", HTMLFormElement);
  const [verdict, findings, legend, note] = [".outcome", ".findings", ".legend", ".take .status"].map((it) =>
    find(root, it, HTMLElement),
  );
  const field = (/** @type {string} */ name) =>
    /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
  const switches = /** @type {HTMLInputElement[]} */ (all(root, ".switches input"));
  const fields = /** @type {HTMLInputElement[]} */ (all(form, "input[name], select[name], textarea[name]"));
  const usual = new Map(fields.map(({ name }) => [name, field(name).value]));
  /** Searches have a worker of their own, so that a picture can change while one goes on. */
  const [engine, searcher] = [new TourEngine(), new TourEngine()];
  const stage = new TourStage(
    find(root, ".stage", HTMLElement),
    find(root, ".voice", HTMLElement),
    choose,
    undo,
  );

  /** It counts the changes, so that a late reply is dropped. */
  let turn = 0;
  /** The timer that takes down the last verdict if the next is slow to come. */
  let expiry = 0;
  /** @type {{question: string, solved: ReturnType<TourEngine["solve"]>, counted?: HTMLElement} | null} */
  let search = null;
  /** @type {{name: string, about: Parameters<TourEngine["file"]>[1], kinds: string[]} | null} */
  let shown = null;

  const isAsking = () => field("job").value === "ask";
  const items = (/** @type {string} */ name) =>
    field(name)
      .value.split(/[\s,;]+/)
      .filter(Boolean);

  /**
   * The fields that are filled in, as scope keys.
   * @param {string[]} names
   * @returns {Scope}
   */
  const keys = (...names) =>
    Object.fromEntries(names.map((name) => [name, field(name).value.trim()]).filter((it) => it[1]));

  /** @returns {View} */
  const view = () => ({ overlays: field("overlays").value ? items("overlays") : undefined });

  function remember() {
    const changed = [...usual.keys()].filter((name) => field(name).value !== usual.get(name));
    const state = new URLSearchParams([["v", VERSION], ...changed.map((name) => [name, field(name).value])]);
    const fits = `${state}`.length <= LONGEST_ADDRESS;
    try {
      history.replaceState(null, "", changed.length > 0 && fits ? `#${state}` : location.href.split("#")[0]);
    } catch {
      // Some browsers ration changes of address. The next one will bring it up to date.
    }
    return fits;
  }

  /**
   * To skip part of a link would be to answer another question than it asks.
   * @param {URLSearchParams} state
   */
  function flawOf(state) {
    const [version, names] = [state.get("v"), [...state.keys()]];
    if (Number(version) > Number(VERSION)) return "It was made by a newer workbench than this one.";
    // A link to a part of the page holds no state.
    if (version === null && !names.some((name) => usual.has(name))) return "";
    if (version !== VERSION) return `It must have \`v=${VERSION}\` after its \`#\`.`;
    const unknown = names.find((name) => name !== "v" && !usual.has(name));
    return unknown === undefined ? "" : `The workbench has no key \`${unknown}\`.`;
  }

  /**
   * Turns down input that never reaches the form, and drops the work that is under way.
   * @param {string} headline
   * @param {string} rest
   */
  function refuse(headline, rest) {
    turn++;
    searcher.cancel();
    search = null;
    root.ariaBusy = "false";
    conclude("unsure", headline, rest);
    draw(null, false);
  }

  function recall() {
    const state = new URLSearchParams(location.hash.slice(1));
    const flaw = flawOf(state);
    if (flaw) {
      root.dataset.job = field("job").value;
      return refuse("This link cannot be read.", flaw);
    }
    for (const [name, value] of state.has("v") ? usual : []) {
      const [control, wanted] = [field(name), state.get(name) ?? value];
      // The engine knows more pieces than the list does, and names what it does not know.
      if (control instanceof HTMLSelectElement && ![...control.options].some((it) => it.value === wanted))
        control.add(new Option(wanted, wanted));
      control.value = wanted;
    }
    update();
  }

  function update() {
    turn++;
    engine.cancel();
    remember();
    say(note, "");
    root.dataset.job = isAsking() ? "ask" : "check";
    root.ariaBusy = "true";
    enable(undoButton, field("clicked").value !== "" && items("text").length > 0);
    enable(clearButton, field("text").value !== "");
    expiry ||= setTimeout(() => {
      conclude("", "Working…");
      root.classList.add("is-stale");
    }, 300);
    const mine = turn;
    (isAsking() ? ask : check)(() => mine !== turn).finally(() => {
      if (mine === turn) root.ariaBusy = "false";
    });
  }

  /**
   * Puts up a verdict in place of all that was found before.
   * @param {"" | "good" | "bad" | "unsure"} tone
   * @param {string} headline
   * @param {string} rest
   * @param {typeof shown} subject What can be saved.
   */
  function conclude(tone, headline, rest = "", subject = null) {
    clearTimeout(expiry);
    expiry = 0;
    verdict.dataset.tone = tone;
    verdict.replaceChildren(make("b", {}, headline), " ", make("span", {}, ...prose(rest)));
    findings.replaceChildren();
    cancelButton.hidden = true;
    shown = subject;
    for (const [kind, control] of savers) enable(control, shown?.kinds.includes(kind) ?? false);
  }

  /**
   * @param {Picture | null} picture
   * @param {boolean} isOpen
   * @param {string[]} dotted
   */
  function draw(picture, isOpen, dotted = []) {
    root.classList.remove("is-stale");
    stage.show(picture, isOpen, dotted);
    legend.innerHTML = picture?.legend ?? "";
    for (const input of switches) {
      input.checked = picture?.overlays.includes(input.value) ?? false;
      /** @type {HTMLElement} */ (input.parentElement).hidden = !picture?.offered.includes(input.value);
    }
  }

  /**
   * @param {NoReply} reply
   * @param {Picture | null} picture The empty board, if it is known.
   */
  function fail({ result, reason }, picture = null) {
    conclude("unsure", result === "refused" ? "A field needs changing." : "Undecided.", reason);
    draw(picture, true);
  }

  /** @param {() => boolean} isStale */
  async function check(isStale) {
    searcher.cancel();
    search = null;
    const [text, isClicked] = [field("text").value, field("clicked").value !== ""];
    const scope = keys("board", "piece", "wrap");
    const whole = { board: USUAL_BOARD, ...scope };
    if (text.trim() === "") {
      const reply = await engine.draw(whole);
      if (isStale()) return;
      answers([]);
      if ("reason" in reply) return fail(reply);
      conclude("", "Paste a tour, or click one out.", "Any square can be the first.");
      return draw(reply.picture, true);
    }
    const { coords } = keys("coords");
    const answer = Math.max(0, (Number.parseInt(field("answer").value, 10) || 1) - 1);
    const request = isClicked ? { moves: text, scope: whole } : { text, scope, coords, answer };
    const reply = await engine.check({ ...request, view: view() });
    if (isStale()) return;
    answers("reason" in reply ? [] : reply.marks);
    if ("reason" in reply) return fail(reply);
    const [mark, { details }] = [reply.marks[Math.min(answer, reply.marks.length - 1)], reply];
    const isSound = isClicked && mark.faults.every((it) => it.kind === "incomplete");
    const subject = savable(request, mark, details);
    const { piece = "knight" } = details.scope ?? {};
    const denial = `Not a ${piece.includes(":") ? "" : `${piece}'s `}tour of this board.`;
    if (mark.verdict === "correct") showTour(mark, details, subject);
    else if (mark.verdict === "unreadable") conclude("unsure", "Unreadable.", "That does not make it wrong.");
    else if (!isSound) conclude("bad", denial, `It gets through ${details.score}.`, subject);
    else if (details.next?.length) conclude("", `${details.score}.`, "Go on to a dot.", subject);
    else conclude("unsure", `${details.score}.`, "No move is left, so take some back.", subject);
    draw(details.picture, isClicked, isSound ? (details.next ?? []) : []);
    if (mark.verdict !== "correct" && !isSound) findings.append(TourFindings.faults(mark));
    const looked = describe(mark, details);
    if (!isClicked && mark.verdict !== "unreadable")
      findings.append(fact("Read as", prose(TourEngine.sentences(mark.read_as))));
    await looked;
  }

  /** @param {Mark[]} marks */
  function answers(marks) {
    const list = find(form, "[name=answer]", HTMLSelectElement);
    const chosen = Math.min(Number(list.value) || 1, marks.length || 1);
    const words = { correct: "a tour", wrong: "not a tour", unreadable: "unreadable" };
    const option = (/** @type {Mark} */ mark, /** @type {number} */ index) =>
      new Option(`${index + 1} of ${marks.length}: ${words[mark.verdict]}`, `${index + 1}`);
    list.replaceChildren(...(marks.length > 0 ? marks.map(option) : [new Option("", "1")]));
    list.value = `${chosen}`;
    /** @type {HTMLElement} */ (list.parentElement).hidden = marks.length < 2;
  }

  /**
   * @param {CheckRequest} request
   * @param {Mark} mark
   * @param {Details} details
   */
  function savable(request, mark, details) {
    const pictures = details.picture ? ["svg", "png"] : [];
    const kinds = [...pictures, "text", ...(mark.verdict === "correct" ? ["certificate", "yaml"] : [])];
    const name = `${mark.is_tour ? "tour" : "path"}-${details.scope?.board}`;
    return { name, about: { check: { ...request, view: view() } }, kinds };
  }

  /**
   * @param {Mark} mark
   * @param {Details} details
   * @param {typeof shown} subject
   */
  function showTour(mark, details, subject) {
    const closing = mark.closed ? "It is closed." : "It does not close.";
    const drawing = details.picture ? "" : " It is too large to draw.";
    conclude("good", TourEngine.sentences(details.description), closing + drawing, subject);
  }

  /**
   * @param {Mark} mark
   * @param {Details} details
   */
  async function describe(mark, { properties, scope, digest, picture }) {
    if (mark.verdict !== "correct") return;
    findings.append(fact("Properties", [properties.join(" ")]));
    // The gallery lists no tour that is too large to draw.
    if (!scope || digest === null || !picture) return;
    const place = verdict.appendChild(make("span"));
    const words = await TourFindings.lookUp(engine, { scope, moves: mark.tour.join(" ") }, digest);
    place.append(" ", ...words);
  }

  /** @param {() => boolean} isStale */
  async function ask(isStale) {
    const [rows, cols] = [field("rows").value, field("cols").value];
    const scope = { board: `${rows}x${cols}`, ...keys("holes", "piece", "wrap", "closed", "start", "end") };
    const request = { scope, seed: Number.parseInt(field("seed").value, 10) >>> 0 || undefined };
    const question = JSON.stringify(request);
    if (search?.question !== question) {
      searcher.cancel();
      search = { question, solved: searcher.solve(request) };
    }
    const own = search;
    const empty = await engine.draw(scope);
    if (isStale()) return;
    if (!rows || !cols) {
      conclude("", "Give the board a size.");
      return draw(null, false);
    }
    if ("reason" in empty) return fail(empty);
    // Most searches end too soon for this to be worth a flicker.
    const waiting = setTimeout(() => {
      if (isStale()) return;
      conclude("", "Searching…", "It has a minute.");
      draw(empty.picture, true);
      cancelButton.hidden = false;
    }, 200);
    const reply = await own.solved.finally(() => clearTimeout(waiting));
    if (isStale()) return;
    enable(anotherButton, !("statement" in reply));
    anotherButton.textContent = "reason" in reply ? "Search again" : "Another tour";
    if ("reason" in reply) {
      search = null;
      return fail(reply, empty.picture);
    }
    if (reply.result === "impossible") {
      const subject = {
        name: `no-tour-${scope.board}`,
        about: { solve: request },
        kinds: [...savers.keys()],
      };
      conclude("bad", "Impossible.", reply.statement, subject);
      findings.append(TourFindings.argument(reply));
      return draw(empty.picture, true);
    }
    const found = { moves: reply.moves, scope };
    const checked = await engine.check({ ...found, view: view() });
    if (isStale()) return;
    if ("reason" in checked) return fail(checked, empty.picture);
    const [[mark], { details }] = [checked.marks, checked];
    showTour(mark, details, savable(found, mark, details));
    draw(details.picture, true);
    const isSmall = mark.out_of <= 42 || (Math.min(Number(rows), Number(cols)) <= 4 && mark.out_of <= 400);
    own.counted ??= counter(scope, isSmall);
    findings.append(own.counted);
    await describe(mark, details);
  }

  /**
   * The count of a scope's tours, or the offer of one. A small board gets a few seconds unasked.
   * @param {Scope} scope
   * @param {boolean} isSmall
   */
  function counter(scope, isSmall) {
    const place = make("div", { class: "counts", "aria-live": "polite", tabindex: -1 });
    /** @type {(words: string, label: string, act: () => void) => void} */
    const offer = (words, label, act) => {
      const control = make("button", { type: "button" }, label);
      control.addEventListener("click", () => {
        place.focus();
        act();
      });
      place.replaceChildren(fact("How many", [words, control]));
    };
    const count = async (seconds = 60) => {
      offer("Counting… ", "Cancel the count", () => searcher.cancel());
      const reply = await searcher.count({ scope, seconds });
      if ("reason" in reply) offer(`Undecided. ${reply.reason} `, "Count for a minute", () => count());
      else place.replaceChildren(fact("How many", ...TourFindings.counts(reply)));
    };
    if (isSmall) count(5);
    else offer("", "Count for a minute", () => count());
    return place;
  }

  /** @param {string} square */
  function choose(square) {
    if (!isAsking()) {
      const moves = items("text");
      if (moves.at(-1) === square) return undo();
      field("clicked").value = "yes";
      field("text").value = [...moves, square].join(" ");
      return update();
    }
    const tool = field("tool").value;
    const has = (/** @type {string} */ name) => items(name).some((it) => it.toLowerCase() === square);
    const isNew = !has(tool);
    // A square is at most one of these.
    for (const name of ["holes", "start", "end"]) {
      const kept = items(name).filter((it) => it.toLowerCase() !== square);
      const wanted = name === tool && isNew ? [...(name === "holes" ? kept : []), square] : kept;
      field(name).value = wanted.join(", ");
    }
    update();
  }

  function undo() {
    const name = isAsking() ? field("tool").value : "text";
    field(name).value = items(name)
      .slice(0, -1)
      .join(isAsking() ? ", " : " ");
    update();
  }

  /** @param {string} text */
  function take(text) {
    for (const [name, value] of Object.entries({ job: "check", text, clicked: "", answer: "1" }))
      field(name).value = value;
    update();
  }

  /** @param {File | undefined} file */
  async function open(file) {
    if (!file) return;
    const bytes = file.size <= LARGEST_FILE && (await file.arrayBuffer().catch(() => null));
    const [first, second] = bytes ? new Uint8Array(bytes) : [];
    const encoding = { 65534: "utf-16le", 65279: "utf-16be" }[first * 256 + second] ?? "utf-8";
    const text = bytes ? new TextDecoder(encoding).decode(bytes) : "\0";
    if (!text.includes("\0")) return take(text);
    refuse("Unreadable.", `${file.name} is not plain text of at most 5 MB. Copy the tour from it.`);
  }

  /** @param {FileKind | "png"} kind */
  async function save(kind) {
    if (!shown) return;
    const { name, about } = shown;
    const [ending, type] = {
      svg: ["svg", "image/svg+xml"],
      png: ["png", "image/png"],
      text: ["txt", "text/plain"],
      certificate: ["json", "application/json"],
      yaml: ["yaml", "application/yaml"],
    }[kind];
    say(note, "Making the file…");
    const mine = turn;
    const reply = await engine.file(kind === "png" ? "svg" : kind, about);
    if ("reason" in reply) return mine === turn && say(note, reply.reason, "unsure");
    const blob =
      kind === "png" ? await TourFiles.png(reply.file).catch(() => null) : new Blob([reply.file], { type });
    if (!blob) return say(note, "This browser could not make a PNG. Try the SVG.", "unsure");
    TourFiles.save(`${name}.${ending}`, blob);
    say(note, `Saved as ${name}.${ending}.`);
  }

  const kinds = /** @type {const} */ (["svg", "png", "text", "certificate", "yaml"]);
  /** @type {Map<string, HTMLElement>} */
  const savers = new Map(kinds.map((kind) => [kind, button(root, `save-${kind}`, () => save(kind))]));
  const undoButton = button(root, "undo", undo);
  const clearButton = button(root, "clear", () => take(""));
  const cancelButton = button(root, "cancel", () => {
    stage.frame.focus();
    searcher.cancel();
  });
  const anotherButton = button(root, "another", () => {
    if (search) field("seed").value = `${(Number.parseInt(field("seed").value, 10) || 0) + 1}`;
    update();
  });
  const picker = find(root, "input[type=file]", HTMLInputElement);
  button(root, "open", () => picker.click());
  button(root, "example", () => {
    for (const name of ["board", "piece", "wrap"]) field(name).value = "";
    take(find(root, "template", HTMLTemplateElement).content.textContent ?? "");
  });
  button(root, "link", async () => {
    if (!remember()) return say(note, "This tour is too long for a link. Save it as text.", "unsure");
    try {
      await navigator.clipboard.writeText(location.href);
      say(note, "The link is copied.");
    } catch {
      say(note, "Copy the address of this page: it holds all that you see.");
    }
  });

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    if (target === picker) return;
    if (target === field("text")) return take(field("text").value);
    if (switches.some((it) => it === target))
      field("overlays").value = switches.flatMap((it) => (it.checked ? [it.value] : [])).join(",") || "none";
    update();
  });
  picker.addEventListener("change", () => {
    open(picker.files?.[0]);
    picker.value = "";
  });
  for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(name, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      root.classList.toggle("is-dropping", name === "dragover");
      if (name === "drop") open(event.dataTransfer.files[0]);
    });
  }
  document.addEventListener("paste", (event) => {
    const isTyping =
      event.target instanceof Element &&
      event.target.matches("textarea, input[type=text], input[type=number]");
    const text = event.clipboardData?.getData("text");
    if (text && !isTyping) take(text);
  });
  addEventListener("hashchange", recall);
  recall();
}
