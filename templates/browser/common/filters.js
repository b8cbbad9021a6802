// Filters as the build wrote them (site/filters.py): name → value → papers. Nothing here needs a browser.

/**
 * @param {Shelf} shelf
 * @param {string} name
 * @returns {Promise<Choice[]>} none if there is no such filter
 */
export function choicesOf(shelf, name) {
  return shelf.once(`choices ${name}`, async () => {
    const filter = shelf.manifest.filters.find((one) => one.name === name);
    /** @type {StoredChoice[]} */
    const stored = filter?.file ? await shelf.file(filter.file) : (filter?.choices ?? []);
    return stored.map(([value, label, steps]) => ({ value, label: label || value, ordinals: ordinalsAlong(steps) }));
  });
}

/** @param {number[]} steps to each paper; -N stands for N steps of one */
function ordinalsAlong(steps) {
  const ordinals = [];
  let ordinal = -1;
  for (const step of steps) {
    if (step > 0) ordinals.push((ordinal += step));
    for (let rest = step; rest < 0; rest++) ordinals.push(++ordinal);
  }
  return ordinals;
}

/**
 * The papers of any of the choices.
 * @param {Shelf} shelf
 * @param {Choice[]} choices
 * @returns {PaperSet}
 */
export function papersOfChoices(shelf, choices) {
  const papers = new Uint8Array(shelf.manifest.size);
  for (const { ordinals } of choices) for (const ordinal of ordinals) papers[ordinal] = 1;
  return papers;
}

/**
 * @param {Shelf} shelf
 * @param {string} name
 * @param {string[]} values
 */
export async function papersOfFilter(shelf, name, values) {
  const chosen = (await choicesOf(shelf, name)).filter(({ value }) => values.includes(value));
  return papersOfChoices(shelf, chosen);
}

/**
 * Without case, accents or extra spaces.
 * @param {string} text
 */
export function plain(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/\s+/g, " ").trim();
}

/** @type {WeakMap<object, string>} */
const searchable = new WeakMap();

/**
 * Those that have all the typed words, in any order. A value spells its label in ASCII, as `lukasz` does `Łukasz`.
 * @template {{value: string, label: string}} T
 * @param {T[]} choices
 * @param {string} typed
 */
export function findChoices(choices, typed) {
  const words = plain(typed)
    .split(/[\s,]+/)
    .map((word) => (/^[a-z]/.test(word) ? ` ${word}` : word));
  return choices.filter((choice) => {
    let text = searchable.get(choice);
    if (!text) {
      const label = plain(choice.label);
      searchable.set(choice, (text = ` ${label} ${`${label} ${choice.value}`.replace(/[-/(]/g, " ")}`));
    }
    return words.every((word) => text.includes(word));
  });
}
