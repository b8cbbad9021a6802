// The search page's state is its address.

export const FIRST_RESULTS = 10;

export function readState() {
  const parameters = new URLSearchParams(location.search);
  const names = [...parameters.keys()].filter((name) => !["q", "n", "sort"].includes(name));
  /** @type {Filters} */
  const filters = Object.fromEntries(names.map((name) => [name, parameters.getAll(name).filter(Boolean)]));
  const limit = Math.max(FIRST_RESULTS, Math.floor(Number(parameters.get("n"))) || 0);
  return { query: parameters.get("q") ?? "", filters, limit, sort: parameters.get("sort") ?? "" };
}

/**
 * @param {ReturnType<typeof readState>} state
 * @param {"pushState" | "replaceState"} step
 */
export function writeState({ query, filters, limit, sort }, step) {
  const parameters = new URLSearchParams(query ? { q: query } : {});
  for (const [name, values = []] of Object.entries(filters)) for (const value of values) parameters.append(name, value);
  if (sort) parameters.set("sort", sort);
  if (limit > FIRST_RESULTS) parameters.set("n", String(limit));
  const address = new URL(location.href);
  address.search = parameters.toString();
  if (address.href !== location.href) history[step](null, "", address);
}
